// What reports and stamps cost. All of it runs on the calling thread.
import { createSimulation, edit, events, loadSimulation, TerrainEdited, type Simulation } from 'hadal';
import { seededRandom } from '../../dist/src/math/random.js';
import { median, report, rounded, time } from '../harness.js';

const random = seededRandom(1, 'bench');
const within = (reach: number) => (2 * random() - 1) * reach;

async function medianOf(runs: number, work: (run: number) => unknown): Promise<number> {
  const times = [];
  for (let run = 0; run < runs; run++) times.push(await time(() => work(run)));
  return median(times);
}

/** The next tick, and then reading what its edits removed, which is only worked out then. */
async function reportTick(name: string, sim: Simulation, unit: string, atMost?: number): Promise<void> {
  const value = await time(() => sim.step());
  const reading = await time(() => events(sim.world, TerrainEdited).map(({ removed }) => removed));
  report({ name, value, unit, atMost, detail: `${rounded(reading)} more if its report is read` });
}

for (const [terrain, depth] of [
  ['classic', 20],
  ['ocean', -90],
] as const) {
  const sim = createSimulation({ seed: 1, terrain, spawn: [0, 60, 0], workers: 0 });
  const { world } = sim;
  for (const [layout, reach] of [
    ['spread out', 3000],
    ['in one cave', 14],
  ] as const) {
    const value = await medianOf(7, () => {
      for (let n = 0; n < 1000; n++) {
        const center = [within(reach), depth + within(14), within(reach)] as const;
        edit(world, { tool: random() < 0.6 ? 'carve' : 'fill', center, radius: 2 + 2 * random() });
      }
      sim.step();
    });
    report({ name: `${terrain}: an edit of radius 2 to 4, ${layout}`, value, unit: 'µs' });
  }
  const large = await medianOf(3, (run) => edit(world, { tool: 'carve', center: [4000, -150, 200 * run], radius: 64 }));
  report({ name: '  a carve of radius 64', value: large, unit: 'ms' });

  for (let n = 0; n < 1000; n++) sim.edit({ tool: 'carve', center: [n, -150, 5000], radius: 2.5, continues: n > 0 });
  await reportTick('  a bite of a 1 km tunnel', sim, 'µs');
  sim.step();
  const loaded = await loadSimulation(await sim.save(), { workers: 0 });
  sim.undo();
  await reportTick('  undoing that tunnel', sim, 'ms', 100);
  loaded.step();
  loaded.undo();
  await reportTick('  the same after a load', loaded, 'ms');

  const box = { min: [5000, -120, 0], max: [5128, 8, 128] } as const;
  report({ name: '  copying 128 m a side', value: await medianOf(3, () => sim.copy(box)), unit: 'ms' });
  const volume = sim.copy(box);
  const stamp = (n: number) => sim.edit({ tool: 'stamp', volume, center: [6000, -60, 300 * n], rotation: [n, 0, 0] });
  report({ name: '  sending its first stamp', value: await time(() => stamp(1)), unit: 'ms' });
  sim.step();
  report({ name: '  sending another', value: await time(() => stamp(2)), unit: 'ms' });
  await reportTick('  the tick that makes it, turned', sim, 'ms');
  await Promise.all([sim.dispose(), loaded.dispose()]);
}
