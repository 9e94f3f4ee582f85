import { createSimulation, type Simulation } from 'hadal';
import { percentile, report, rounded } from '../harness.js';
import { PlainAutomaton } from '../plain-automaton.js';

type Test = (x: number, y: number, z: number) => boolean;
const TICKS_PER_STEP = 4;
const tank =
  (width: number, height: number, depth: number): Test =>
  (x, y, z) =>
    x >= 1 && x <= width && y >= 1 && y <= height && z >= 1 && z <= depth;

/** Brine at rest behind a dam of one sample at `damX`, which is then carved away. Gives each tick's time until rest. */
function breakDam(isOpen: Test, damX: number, at: [number, number, number], volume: number, reach: [number, number]) {
  const sim = createSimulation({
    terrain: (x, y, z) => (y > 60 || (isOpen(x, y, z) && x !== damX) ? -1 : 1),
    spawn: [0, 80, 0],
  });
  sim.pour({ liquid: 'brine', at, volume });
  runToRest(sim);
  for (let z = 1; z <= reach[1]; z += 128) {
    const length = Math.min(128, reach[1] - z + 1);
    sim.edit({
      tool: 'carve',
      shape: 'box',
      center: [damX, (1 + reach[0]) / 2, z + (length - 1) / 2],
      size: [1, reach[0], length],
    });
  }
  sim.step();
  return { sim, times: runToRest(sim) };
}

function runToRest(sim: Simulation): number[] {
  const times = [];
  do {
    for (let tick = 0; tick < TICKS_PER_STEP; tick++) {
      const start = performance.now();
      sim.step();
      times.push(performance.now() - start);
    }
  } while (sim.stats().awakeCells > 0);
  return times;
}

function depthAt(sim: Simulation, x: number, z: number): number {
  let total = 0;
  for (let y = 1; y < 40; y++) total += sim.liquidAt(x, y - 0.499, z)?.fill ?? 0;
  return total;
}

const uTube: Test = (x, y, z) => tank(32, 24, 2)(x, y, z) && (x <= 2 || x >= 31 || y <= 2);
const scenes = [
  { name: 'dam break', size: [64, 8, 64], isOpen: tank(64, 8, 64), damX: 33, volume: 32 * 8 * 64, reach: [8, 64] },
  { name: 'U-tube', size: [32, 24, 2], isOpen: uTube, damX: 20, volume: 96 + 17 * 4, reach: [2, 2] },
] as const;

for (const { name, size, isOpen, damX, volume, reach } of scenes) {
  const { sim, times } = breakDam(isOpen, damX, [1, 1, 1], volume, [...reach]);
  const steps = times.length / TICKS_PER_STEP;
  const gap = Math.abs(depthAt(sim, 1, 1) - depthAt(sim, size[0], 1));
  report({ name: `${name}: asleep after`, value: times.length / 64, unit: 's', atMost: 20 });
  report({ name: `${name}: difference in level`, value: gap, unit: 'm', atMost: 1 });
  const plain = new PlainAutomaton(
    [size[0] + 2, size[1] + 2, size[2] + 2],
    isOpen,
    (x, y, z) => isOpen(x, y, z) && x < damX,
  );
  let plainSteps = 0;
  for (; plainSteps < 50_000 && Math.abs(plain.depthAt(1, 1) - plain.depthAt(size[0], 1)) > 1; plainSteps++)
    plain.step();
  const detail = `${steps} steps to sleep, against ${plainSteps} to come within a cell`;
  report({
    name: `${name}: fewer steps than the automaton`,
    value: plainSteps / steps,
    unit: 'x',
    atLeast: 20,
    detail,
  });
}

const stepCost = (times: number[]) => (TICKS_PER_STEP * times.reduce((a, b) => a + b)) / times.length;
for (const [side, height] of [
  [64, 8],
  [128, 25],
  [181, 25],
]) {
  const volume = (side >> 1) * side * height;
  const run = () =>
    breakDam(tank(side, height, side), (side >> 1) + 1, [1, 1, 1], Math.min(volume, 262_144), [height, side]).times;
  const times = side === 64 ? (run(), run()) : run();
  const name = `${side} x ${side} tank, ${rounded(Math.min(volume, 262_144))} wet cells`;
  const detail = `${rounded((1e6 * stepCost(times)) / side / side)} ns a column`;
  report({ name: `${name}: a step`, value: stepCost(times), unit: 'ms', atMost: side === 64 ? 2 : undefined, detail });
  if (side === 128) report({ name: `${name}: p99 tick`, value: percentile(times, 0.99), unit: 'ms', atMost: 4 });
}
