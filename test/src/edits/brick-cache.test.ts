import { expect, test, vi } from 'vitest';
import { Ground } from '../../../components/terrain.js';
import { resource } from '../../../src/ecs/index.js';
import { bareBlock } from '../../../src/edits/block.js';
import { BrickCache, IDLE_BRICK_BYTES, MAX_BRICK_BYTES } from '../../../src/edits/brick-cache.js';
import { forEachCell } from '../../../src/math/box.js';
import { scale } from '../../../src/math/vector.js';
import { raysFor } from '../../../src/sonar/sweep.js';
import { colliderOf, spawnSubmarine } from '../../../systems/submarine/place-submarine.js';
import { openWater, simulate } from '../../support/worlds.js';

const players = Array.from({ length: 16 }, (_, n) => n);

/** A cache of bricks that each hold their own origin. */
function countingCache() {
  const made = { count: 0 };
  const cache = new BrickCache((grid) => {
    const samples = new Int16Array(9 ** 3);
    samples.set(scale(grid.origin, 1 / 8));
    made.count++;
    return bareBlock(grid, samples);
  });
  const read = (x, y, z) => {
    const samples = cache.samplesAt(8 * x, 8 * y, 8 * z, 0);
    if (samples[0] !== x || samples[1] !== y || samples[2] !== z) expect.fail(`another brick at ${[x, y, z]}`);
  };
  return { cache, made, read };
}

test.each([[[256, 0, 0]], [[0, 64, 0]], [[0, 0, -4096]], [[131072, 131072, 131072]]])(
  'points %j apart, read each tick, are evaluated once',
  (spacing) => {
    let evaluations = 0;
    const sim = simulate({ terrain: (x, y) => (evaluations++, -y) });
    const tick = () => (players.forEach((n) => sim.density(...scale(spacing, n))), sim.step());
    tick();
    evaluations = 0;
    for (let n = 0; n < 64; n++) tick();
    expect(evaluations).toBe(0);
  },
);

test('all that sixteen pings reach is held at once', () => {
  const { made, read } = countingCache();
  const reach = { min: [-64, -40, -64], max: [63, 15, 63] };
  for (let pass = 0; pass < 3; pass++) {
    for (const n of players) forEachCell(reach, 8, (x, y, z) => read(x + 1024 * n, y, z));
  }
  expect(made.count).toBe(16 * 16 * 7 * 16);
});

test('a full cache stays within its bound, and keeps what is in use', () => {
  const { cache, made, read } = countingCache();
  let most = 0;
  for (let step = 0; step < 1200; step++) {
    for (const n of players) read(32 * n, -1, 0);
    for (let z = 0; z < 100; z++) read(step, 0, z);
    most = Math.max(most, cache.bytes);
  }
  expect(most).toBeLessThanOrEqual(MAX_BRICK_BYTES);
  expect(most).toBeGreaterThan(0.99 * MAX_BRICK_BYTES);
  expect(made.count).toBe(1200 * 100 + players.length);
});

test('rock left behind is forgotten, and rock in use is not', () => {
  const sim = simulate({ terrain: openWater });
  const ground = resource(sim.world, Ground);
  forEachCell({ min: [0, 0, 0], max: [1200, 0, 1200] }, 8, (x, y, z) => sim.density(8 * x, 500, 8 * z));
  sim.step();
  expect(ground.bytes).toBeGreaterThan(2 * IDLE_BRICK_BYTES);
  const { misses } = ground;
  for (let second = 0; second < 80; second++) {
    for (const n of players) sim.density(64 * n, 500, 0);
    sim.step(64);
  }
  expect(ground.bytes).toBeLessThanOrEqual(IDLE_BRICK_BYTES);
  expect(ground.misses).toBe(misses);
});

test('sixteen hulls march their places once, and again only where rock changes', () => {
  const sim = simulate();
  const ground = resource(sim.world, Ground);
  const hulls = players.map((n) => colliderOf(sim.world, spawnSubmarine(sim.world, { at: [256 * n, 40, 0] })));
  const fitting = () => players.filter((n) => hulls[n].fits([256 * n, 2, 100])).length;
  expect(fitting()).toBe(16);
  for (const [change, expected] of [
    [() => sim.edit({ tool: 'fill', center: [256, 2, 102], radius: 1.5 }), 15],
    [() => sim.undo(), 16],
  ]) {
    change();
    sim.step();
    const read = vi.spyOn(ground, 'read');
    expect([fitting(), fitting(), read.mock.calls.length]).toEqual([expected, expected, 1]);
    read.mockRestore();
  }
});

test('sixteen sonars of different ranges keep their rays', () => {
  const aim = () => players.map((n) => raysFor({ radius: 4 + n, above: 4, below: 4 }));
  const first = aim();
  aim().forEach((rays, n) => expect(rays).toBe(first[n]));
});
