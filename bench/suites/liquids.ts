import { createSimulation, vec, type PresetName, type Simulation } from 'hadal';
import { freshSeeds, percentile, report, rounded, time } from '../harness.js';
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

const { times: breaking } = breakDam(tank(128, 25, 128), 65, [1, 1, 1], 64 * 128 * 25, [25, 128]);
report({ name: 'dam break of 205,000 m³: p99 tick', value: percentile(breaking, 0.99), unit: 'ms', atMost: 4 });

const cpuSeconds = () => (process.cpuUsage().user + process.cpuUsage().system) / 1e6;
function liveMegabytes(): number {
  gc!();
  return (process.memoryUsage().heapUsed + process.memoryUsage().arrayBuffers) / 1e6;
}

/** Brine poured at once on an endless plain, until it has spread to a film. */
async function flood(volume: number) {
  const sim = createSimulation({ terrain: { density: { type: 'plane', height: 0.25 } }, spawn: [0, 80, 0] });
  const [memory, start] = [liveMegabytes(), cpuSeconds()];
  let slowestSecond = 0;
  sim.pour({ liquid: 'brine', at: [0, 2, 0], volume });
  do slowestSecond = Math.max(slowestSecond, await time(() => sim.step(64)));
  while (sim.stats().awakeCells > 0);
  const result = {
    cpu: cpuSeconds() - start,
    seconds: sim.tick / 64,
    slowestSecond,
    megabytes: liveMegabytes() - memory,
  };
  await sim.dispose();
  return result;
}

await flood(2000);
const [small, large] = [await flood(2000), await flood(20_000)];
report({ name: '20,000 m³ on a plain: CPU to settle', value: large.cpu, unit: 's', atMost: 2 });
report({ name: '20,000 m³ on a plain: memory kept', value: large.megabytes, unit: 'MB', atMost: 60 });
report({ name: 'ten times the volume costs', value: large.cpu / small.cpu, unit: 'x', atMost: 12 });
const largest = await flood(262_144);
report({
  name: 'the largest pour: CPU for each second',
  value: largest.cpu / largest.seconds,
  unit: 's',
  atMost: 1,
  detail: `${largest.seconds} s in all; slowest second ${rounded(largest.slowestSecond)} ms; ${rounded(largest.megabytes)} MB`,
});

/** The 99th percentile of the ticks' times. */
async function holdPourTool(terrain: PresetName, seed: number): Promise<number> {
  const sim = createSimulation({ terrain, seed });
  const { position } = sim.submarine;
  const hit = sim.raycast(position, [0, -1, -1]) ?? sim.raycast(position, [0, -1, 0]);
  const at = vec.along(hit?.point ?? position, hit?.normal ?? [0, 0, 0], 2);
  const times = [];
  for (let tick = 0; tick < 300 * 64; tick++) {
    // As the game's tool does, at its fullest.
    if (tick % 18 === 0) sim.pour({ liquid: 'brine', at, volume: (100 * 18) / 64 });
    times.push(await time(() => sim.step()));
  }
  await sim.dispose();
  return percentile(times, 0.99);
}

const seeds = freshSeeds().slice(0, 3);
for (const terrain of ['terraces', 'hills', 'classic', 'ocean', 'planet'] as const) {
  const ticks = [];
  for (const seed of seeds) ticks.push(await holdPourTool(terrain, seed));
  report({
    name: `five minutes of the Pour tool, ${terrain}: p99 tick`,
    value: Math.max(...ticks),
    unit: 'ms',
    atMost: 3,
    detail: ticks.map(rounded).join(', '),
  });
}
