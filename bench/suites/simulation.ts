import { createSimulation, type Simulation } from 'hadal';
import { median, race, report, rounded, time } from '../harness.js';

/** Full throttle along the seabed, climbing when the rock slows it down. Gives the metres covered. */
function cruise(sim: Simulation, seconds: number): number {
  let metres = 0;
  for (let second = 0; second < seconds; second++) {
    const { speed } = sim.submarine;
    metres += speed;
    sim.control({ throttle: 1, lift: speed < 9 ? 1 : -0.5, yaw: speed < 3 ? 0.6 : 0 });
    sim.step(64);
  }
  return metres;
}

for (const seed of [1, 2, 3]) {
  const sim = createSimulation({ seed, terrain: 'classic' });
  let metres = 0;
  const elapsed = await time(() => (metres = cruise(sim, 240)));
  const detail = `${rounded(metres)} m along the rock`;
  report({
    name: `cruising classic, seed ${seed}`,
    value: 240_000 / elapsed,
    unit: 'x real time',
    atLeast: 100,
    detail,
  });
}

for (const terrain of ['classic', 'ocean'] as const) {
  const times = [];
  for (let seed = 0; seed < 40; seed++) times.push(await time(() => createSimulation({ seed, terrain }).step()));
  report({ name: `create ${terrain} and take one tick`, value: median(times.slice(10)), unit: 'ms', atMost: 20 });
}

for (const seed of [1, 2]) {
  const filler = (workers: number) => {
    const sim = createSimulation({ seed, terrain: 'classic', viewDistance: 128, workers });
    let visits = 0;
    const fill = () => {
      sim.teleport([2000 * ++visits, 50, 0]);
      sim.step();
      return sim.meshes();
    };
    return { sim, fill };
  };
  const [single, pair] = [filler(1), filler(2)];
  const { one, two } = await race({ one: single.fill, two: pair.fill }, { rounds: 7, warmUpMs: 1500 });
  const detail = `${rounded(two)} ms against ${rounded(one)}`;
  report({ name: `two workers against one, seed ${seed}`, value: one / two, unit: 'x', atLeast: 1.7, detail });
  await Promise.all([single.sim.dispose(), pair.sim.dispose()]);
}

const traveller = createSimulation({ seed: 1, terrain: 'classic', viewDistance: 64, workers: 2, spawn: [0, 56, 0] });
traveller.control({ throttle: 1 });
const megabytes: number[] = [];
for (let kilometre = 1; kilometre <= 20; kilometre++) {
  while (-traveller.submarine.position[2] < 1000 * kilometre) {
    traveller.step(128);
    await traveller.meshes();
  }
  globalThis.gc?.();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  megabytes.push((heapUsed + arrayBuffers) / 2 ** 20);
}
const [earlier, later] = [median(megabytes.slice(10, 15)), median(megabytes.slice(15))];
const detail = `${rounded(earlier)} MB, then ${rounded(later)}`;
report({ name: 'memory, last 5 km of 20 over the 5 before', value: later / earlier, unit: 'x', atMost: 1.1, detail });
await traveller.dispose();
