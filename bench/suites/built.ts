/** What it costs to keep built things in sight: each scene in a 512 m view of `ocean`. */
import { createSimulation, type Simulation } from 'hadal';
import { seededRandom } from '../../dist/src/math/random.js';
import { median, report, rounded, time } from '../harness.js';

const cpuSince = (start: NodeJS.CpuUsage): number => {
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
};

const seabedAt = (sim: Simulation, x: number, z: number): number =>
  sim.raycast([x, 60, z], [0, -1, 0], 400)?.point[1] ?? -100;

function raiseWalls(sim: Simulation, count: number): void {
  for (let n = 0; n < count; n++) {
    const [x, z] = [Math.cos(2.4 * n), Math.sin(2.4 * n)].map((part) => part * (400 - 25 * n));
    sim.edit({ tool: 'fill', shape: 'box', center: [x, seabedAt(sim, x, z) + 12, z], size: [2, 30, 20] });
  }
}

const scenes: Record<string, (sim: Simulation) => void> = {
  'no edits'() {},
  'a wall at 400 m': (sim) => raiseWalls(sim, 1),
  'ten walls, far apart': (sim) => raiseWalls(sim, 10),
  '1 km of tunnel'(sim) {
    for (let x = -500; x < 500; x++) sim.edit({ tool: 'carve', center: [x, -200, 90], radius: 3 });
  },
  '100,000 edits over the seabed'(sim) {
    const random = seededRandom(1, 'built');
    for (let place = 0; place < 1000; place++) {
      const [x, z] = [1000 * random() - 500, 1000 * random() - 500];
      const y = seabedAt(sim, x, z);
      for (let n = 0; n < 100; n++) {
        const center = [x + 16 * random(), y + 8 * random() - 4, z + 16 * random()] as const;
        sim.edit({ tool: n % 2 ? 'carve' : 'fill', center, radius: 1 + 2 * random() });
      }
      sim.step();
    }
  },
};

await createSimulation({ terrain: 'ocean', seed: 9, viewDistance: 128 }).meshes();
for (const [name, make] of Object.entries(scenes)) {
  const sim = createSimulation({ terrain: 'ocean', seed: 1, without: ['life', 'liquid'] });
  make(sim);
  sim.step();
  const viewer = sim.addViewer({ position: [0, -30, 0], viewDistance: 512 });
  const start = process.cpuUsage();
  await sim.meshes();
  const filling = cpuSince(start);
  const { chunks, triangles, drawCalls } = sim.stats();
  // The tick after a move lays the octree out and plans its swaps.
  const planning = [];
  for (let step = 1; step <= 9; step++) {
    viewer.position = [17 * step, -30, 0];
    planning.push(await time(() => sim.step()));
    await sim.meshes();
  }
  const detail = `${chunks} chunks; ${rounded(filling / 1000)} s of CPU to fill`;
  report({ name: `${name}: triangles`, value: triangles / 1e6, unit: 'million', atMost: 1.5, detail });
  report({ name: '  meshes, before any culling', value: drawCalls, unit: '', atMost: 400 });
  report({ name: '  planning after a move', value: median(planning), unit: 'ms' });
  await sim.dispose();
}
