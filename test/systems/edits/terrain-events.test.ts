import fc from 'fast-check';
import { expect, test } from 'vitest';
import { defineSystem, edit, events, loadSimulation, TerrainEdited } from '../../../app/index.js';
import { owned, simulate } from '../../support/worlds.js';

/** What the next ticks announce. */
const heard = (sim, ticks = 1) =>
  Array.from({ length: ticks }).flatMap(() => (sim.step(), events(sim.world, TerrainEdited)));
const kinds = (changes) => [...new Set(changes.map(({ cause, tool }) => `${cause} ${tool}`))];

test('each change of rock is announced with its cause', () => {
  const erupt = defineSystem({
    name: 'erupt',
    run: (world) => void (world.tick === 0 && edit(world, { tool: 'fill', center: [90, 2, 0], radius: 3 })),
  });
  const sim = simulate({ spawn: [0, 2, 0], plugins: [{ name: 'volcano', systems: [erupt] }] });
  const after = (act, ticks = 1) => (act(), kinds(heard(sim, ticks)));
  expect(after(() => {})).toEqual(['system fill']);
  expect(after(() => sim.undo())).toEqual([]);
  expect(after(() => sim.control({ drill: true }), 8)).toEqual(['drill carve']);
  expect(after(() => sim.control({ drill: false, deposit: true }), 16)).toEqual(['drill fill']);
  sim.control({ deposit: false });
  expect(after(() => sim.placeBuilding({ at: [-90, 0, 0], width: 1, height: 1, tiles: [1] }))).toEqual(['edit build']);
  expect(after(() => sim.undo())).toEqual(['undo build']);
  expect(after(() => sim.redo())).toEqual(['redo build']);
  expect(after(() => sim.edit({ tool: 'fill', center: [0, 2, 0], radius: 8 }))).toEqual(['edit fill', 'system carve']);
  expect(after(() => sim.teleport([0, -200, 0]))).toEqual(['system carve']);
  expect(after(() => sim.pour({ liquid: 'lava', at: [40, 2, 40], volume: 8 }), 64 * 30)).toEqual(['system raise']);
});

test('an undo is one event for the whole stroke, which a save still delivers', async () => {
  const sim = simulate();
  sim.edit({ tool: 'carve', center: [0, 0, 0], radius: 3 });
  sim.edit({ tool: 'fill', center: [40, 0, 0], radius: 3, continues: true });
  const [first, second] = heard(sim);
  expect(first).toMatchObject({ tool: 'carve', shape: 'sphere', from: [0, 0, 0], to: [0, 0, 0], reach: [3, 3, 3] });
  sim.undo();
  const undone = [
    {
      ...first,
      cause: 'undo',
      bounds: { min: first.bounds.min, max: second.bounds.max },
      removed: second.added,
      added: first.removed,
    },
  ];
  expect(heard(sim)).toEqual(undone);
  expect(events(owned(await loadSimulation(await sim.save())).world, TerrainEdited)).toEqual(undone);
});

test('the density changes nowhere outside the bounds', () => {
  const axis = Array.from({ length: 29 }, (_, n) => 0.75 * n - 10.4);
  const points = axis.flatMap((x) => axis.flatMap((y) => axis.map((z) => [x, y, z])));
  const anyEdit = fc.record({
    tool: fc.constantFrom('carve', 'fill', 'smooth', 'flatten', 'erode'),
    shape: fc.constantFrom('sphere', 'box', 'capsule'),
    center: fc.tuple(...Array(3).fill(fc.integer({ min: -30, max: 30 }).map((value) => value / 10))),
    radius: fc.constantFrom(1.5, 3.1),
    softness: fc.constantFrom(0, 0.1),
    continues: fc.boolean(),
  });
  const sim = simulate({ terrain: (x, y, z) => 2 * Math.sin(x) * Math.cos(z) - y });
  const densities = () => points.map((point) => sim.density(...point));
  let [before, changes] = [densities(), 0];
  for (const action of fc.sample(fc.oneof(anyEdit, fc.constantFrom('undo', 'redo')), { seed: 1, numRuns: 60 })) {
    if (typeof action === 'string') sim[action]();
    else sim.edit(action);
    const boxes = heard(sim).map(({ bounds }) => bounds);
    const isAnnounced = (point) => boxes.some(({ min, max }) => point.every((v, n) => v >= min[n] && v <= max[n]));
    const now = densities();
    const changed = points.filter((_, n) => now[n] !== before[n]);
    expect(changed.filter((point) => !isAnnounced(point))).toEqual([]);
    [before, changes] = [now, changes + changed.length];
  }
  expect(changes).toBeGreaterThan(10_000);
});
