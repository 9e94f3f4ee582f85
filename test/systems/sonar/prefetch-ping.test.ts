import { expect, test, vi } from 'vitest';
import type { Simulation } from '../../../app/index.js';
import { SamplesAhead, Streaming } from '../../../components/streaming.js';
import { Workers } from '../../../components/workers.js';
import { BaseTerrain, Ground } from '../../../components/terrain.js';
import { resource, setResource } from '../../../src/ecs/index.js';
import { compileTerrain } from '../../../src/terrain/compile.js';
import { inlineExecutor } from '../../../src/workers/jobs.js';
import { settle, simulate } from '../../support/worlds.js';

const terrain = {
  density: {
    type: 'sum',
    of: [{ type: 'plane' }, { type: 'fractal', frequency: 0.03, amplitude: 4, octaves: 1 }],
  },
};
/** Beyond the view, and within a ping's reach. */
const PLACE = [52, 0, 4] as const;

/** Its workers are on this thread, with a terrain of their own. */
function readingAhead() {
  const sim = simulate({ terrain, seed: 1, viewDistance: 8 });
  setResource(sim.world, Workers, { ...inlineExecutor(compileTerrain(terrain, 1)), blocks: false });
  return sim;
}

async function read(sim: Simulation) {
  sim.frame(0);
  await settle();
}

const heldBy = (sim: Simulation) => [...resource(sim.world, SamplesAhead).values()];
const watchSampling = (sim: Simulation) => vi.spyOn(resource(sim.world, BaseTerrain).sampler, 'sampleGrid');
const across = (sim: Simulation) => Array.from({ length: 40 }, (_, n) => sim.density(n + 32.5, -1.5, 4.5));

test('samples read ahead spare this thread, and follow edits, undo and redo', async () => {
  const sims = [readingAhead(), simulate({ terrain, seed: 1 })];
  for (const sim of sims) {
    sim.edit({ tool: 'carve', center: PLACE, radius: 7 });
    sim.step();
  }
  await read(sims[0]);
  const [helped, alone] = sims.map(watchSampling);
  const changes = [
    (sim: Simulation) => sim.edit({ tool: 'fill', center: [42, 0, 4], radius: 5 }),
    (sim: Simulation) => sim.undo(),
    (sim: Simulation) => sim.undo(),
    (sim: Simulation) => sim.redo(),
  ];
  for (const change of changes) {
    for (const sim of sims) {
      change(sim);
      sim.step();
    }
    expect(across(sims[0])).toEqual(across(sims[1]));
  }
  for (const sim of sims) {
    sim.ping();
    sim.step(70);
  }
  expect(sims[0].hash()).toBe(sims[1].hash());
  expect(helped.mock.calls.length).toBeLessThan(alone.mock.calls.length / 10);
});

test('a much-dug place starts from its checkpoint, not from bare samples', async () => {
  const sim = readingAhead();
  for (let n = 0; n < 200; n++) sim.edit({ tool: 'carve', center: PLACE, radius: 1 + n / 100 });
  sim.step();
  const density = sim.density(...PLACE);
  // These take its place in the cache.
  for (const x of [256, 512]) sim.density(PLACE[0] + x, PLACE[1], PLACE[2]);
  await read(sim);
  const pack = vi.spyOn(resource(sim.world, Ground).log, 'pack');
  expect(sim.density(...PLACE)).toBe(density);
  expect(pack.mock.calls.flat(2).length).toBeLessThan(100);
});

test('samples are let go when the submarine leaves, and when the view closes', async () => {
  const sim = readingAhead();
  await read(sim);
  sim.teleport([1000, 20, 0]);
  sim.step();
  await read(sim);
  expect(Math.min(...heldBy(sim).map(({ grid }) => grid.origin[0]))).toBeCloseTo(900, -2);

  const streaming = resource(sim.world, Streaming);
  streaming.viewDistance = 0;
  await read(sim);
  expect(heldBy(sim)).toHaveLength(0);
  streaming.viewDistance = 8;
  await read(sim);
  expect(heldBy(sim).length).toBeGreaterThan(0);
});

test('every sonar that a viewer has in view is served, with no local player', async () => {
  const sim = readingAhead();
  for (const x of [1000, 2000, 3000]) sim.addPlayer({ spawn: [x, 20, 0] });
  sim.player(1).leave();
  sim.step();
  const viewers = [1000, 3000].map((x) => sim.addViewer({ position: [x, 25, 0], viewDistance: 8 }));
  const kilometres = () => new Set(heldBy(sim).map(({ grid }) => Math.round(grid.origin[0] / 1000)));
  await read(sim);
  expect(kilometres()).toEqual(new Set([1, 3]));
  viewers[0].remove();
  await read(sim);
  expect(kilometres()).toEqual(new Set([3]));
});
