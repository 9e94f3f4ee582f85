import fc from 'fast-check';
import { expect, test } from 'vitest';
import { loadSimulation } from '../../../app/index.js';
import { generateMaze } from '../../../app/kernels.js';
import { steerTo } from '../../../app/testing/index.js';
import { unpairedEdges, weld } from '../../support/mesh-checks.js';
import { openWater, owned, simulate } from '../../support/worlds.js';

const plan = { width: 5, height: 3, tiles: [1, 1, 1, 1, 46, 0, 0, 2, 0, 1, 1, 1, 1, 0, 1] };
const built = (options) => {
  const sim = simulate({ spawn: [-30, 4, 0], ...options });
  sim.placeBuilding({ at: [0, 0, 0], ...plan });
  sim.step();
  return sim;
};
const heightAt = (sim, column, row) =>
  sim.raycast([0.5 + 6 * (column - 2), 12, 0.5 + 6 * (row - 1)], [0, -1, 0]).point[1];
const heights = (sim) => plan.tiles.map((_, n) => Math.round(10 * heightAt(sim, n % 5, Math.floor(n / 5))) / 10);
const expected = plan.tiles.map((tile) => ({ 0: 0.5, 2: -6.5 })[tile] ?? 8.5);

test.each([[openWater], [(x, y) => 5 - y], ['classic']])(
  'each tile stands at its height, whatever was there (%#)',
  (terrain) => {
    expect(heights(built({ terrain, spawn: [0, 90, 0] }))).toEqual(expected);
  },
);

test('a building is closed, survives a save, and is undone as one stroke', async () => {
  const sim = built({ terrain: openWater, viewDistance: 60 });
  expect(unpairedEdges(weld(await sim.meshes()))).toEqual([]);
  const loaded = owned(await loadSimulation(await sim.save()));
  expect(heights(loaded)).toEqual(expected);
  loaded.undo();
  loaded.step();
  expect(loaded.raycast([0, 12, 0], [0, -1, 0])).toBeUndefined();
});

test('its corridors can be flown, its walls stop the hull, and the drill breaches them', () => {
  const sim = built();
  steerTo(sim, [6.5, 4, 0.5]);
  sim.teleport([0.5, 4, 0.5]);
  sim.runUntil(() => (sim.control({ yaw: -Math.sign(sim.submarine.yaw) / 2 }), Math.abs(sim.submarine.yaw) < 0.02));
  sim.control({ throttle: 1, yaw: 0, lift: 0, pitch: 0 });
  sim.step(64);
  expect(sim.submarine.position[2]).toBeGreaterThan(-1);
  sim.control({ drill: true });
  sim.runUntil(() => sim.submarine.position[2] < -12, { maxTicks: 320 });
});

test('a map of the wrong length or size is refused', () => {
  expect(() => simulate().placeBuilding({ at: [0, 0, 0], ...plan, width: 4 })).toThrow(
    'expected width times height whole numbers',
  );
  expect(() => simulate().placeBuilding({ at: [0, 0, 0], ...plan, width: 65 })).toThrow(
    'width is 65; expected a whole number from 1 to 64',
  );
});

test('a maze is a tree: every room is reached, by exactly one way', () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 9 }), fc.integer({ min: 1, max: 9 }), fc.nat(), (columns, rows, seed) => {
      const { width, tiles } = generateMaze({ columns, rows, seed });
      const reached = new Set([tiles.indexOf(0)]);
      for (const at of reached)
        for (const step of [1, -1, width, -width]) if (tiles[at + step] === 0) reached.add(at + step);
      const roomsPassagesAndDoors = 2 * columns * rows - 1 + 2;
      expect([reached.size, tiles.filter((tile) => tile === 0).length]).toEqual([
        roomsPassagesAndDoors,
        roomsPassagesAndDoors,
      ]);
    }),
    { seed: 11 },
  );
});

test.each([0, 1, 2])('the ocean of seed %i has a ruin near its spawn', (seed) => {
  const sim = simulate({ terrain: 'ocean', seed, spawn: undefined });
  const tops = [-24, -12, 12, 24].map((offset) => sim.raycast([-71.5 + offset, -16, 4.5 + 24], [0, -1, 0]).point[1]);
  expect(tops).toEqual(tops.map(() => expect.closeTo(tops[0], 2)));
  expect(sim.raycast([-71.5 + 6, -16, 4.5 + 24], [0, -1, 0]).point[1]).toBeCloseTo(tops[0] - 8, 1);
});
