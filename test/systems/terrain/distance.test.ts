import fc from 'fast-check';
import { expect, test } from 'vitest';
import { vec } from '../../../app/index.js';
import { triangleCorners, weld } from '../../../app/testing/mesh-checks.js';
import { toTriangle } from '../../support/rock-distance.js';
import { simulate } from '../../support/worlds.js';

test('it is the distance to the nearest drawn triangle, with edits, on either side of the surface', async () => {
  const sim = simulate({ terrain: 'classic', seed: 5, spawn: undefined, viewDistance: 64 });
  const center = sim.raycast(sim.submarine.position, [0, -1, 0]).point;
  sim.edit({ tool: 'carve', center, radius: 3 });
  sim.step();
  const triangles = triangleCorners(weld(await sim.meshes())).filter(([a]) => vec.distance(a, center) < 22);
  const offsets = fc.sample(fc.array(fc.integer({ min: -6000, max: 6000 }), { minLength: 3, maxLength: 3 }), {
    seed: 1,
    numRuns: 80,
    unbiased: true,
  });
  const signs = offsets.map((offset) => {
    const point = vec.along(center, offset, 0.001);
    const near = triangles.filter(([a]) => vec.distance(a, point) < 10);
    const expected = Math.min(8, ...near.map((corners) => toTriangle(point, corners)));
    const sign = sim.raycast(point, [0, 1, 0])?.distance === 0 ? -1 : 1;
    expect(sim.distanceToRock(...point, 8)).toBeCloseTo(sign * expected, 4);
    return sign;
  });
  expect(new Set(signs).size).toBe(2);
});

test('it is in metres whatever the density is in, as far as it is asked to look, anywhere in the world', () => {
  const sim = simulate({ terrain: (x, y) => 0.2 * (0.25 - y) });
  expect(sim.distanceToRock(9e6, 12.25, -9e6)).toBeCloseTo(12, 2);
  expect(sim.distanceToRock(3, -9.75, 3)).toBeCloseTo(-10, 2);
  expect([sim.distanceToRock(0, 20.25, 0), sim.distanceToRock(0, -20, 0, 5)]).toEqual([16, -5]);
  expect(sim.distanceToRock(0, 20.25, 0, 24)).toBeCloseTo(20, 2);
});

test('it follows an edit and its undo', () => {
  const sim = simulate();
  const before = sim.distanceToRock(0, 2, 0);
  sim.edit({ tool: 'carve', center: [0, 0, 0], radius: 6 });
  sim.step();
  expect(sim.distanceToRock(0, -2, 0)).toBeCloseTo(4, 0.5);
  sim.undo();
  sim.step();
  expect(sim.distanceToRock(0, 2, 0)).toBe(before);
});

test('bad input is refused by name', () => {
  expect(() => simulate().distanceToRock(0, NaN, 0)).toThrow('distanceToRock: y is NaN');
  expect(() => simulate().distanceToRock(0, 0, 0, 65)).toThrow('maxDistance is 65');
});
