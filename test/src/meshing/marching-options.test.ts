import { describe, expect, test } from 'vitest';
import { distance, dot, normalize, perAxis, subtract, type ReadonlyVec3 } from '../../../src/math/vector.js';
import { marchingCubes } from '../../../src/meshing/marching-cubes.js';
import { marchingTetrahedra } from '../../../src/meshing/marching-tetrahedra.js';
import { InputError } from '../../../src/validation/parse.js';
import { areaVector, eulerNumber, signedVolume, triangleCorners, vectorAt } from '../../support/mesh-checks.js';
import { ball, sampleGrid } from './grids.js';

describe.each([marchingCubes, marchingTetrahedra])('$name', (march) => {
  // A ball of radius 5, scanned in voxels of three different sides.
  const size = [27, 17, 45] as const;
  const spacing = [0.5, 0.8, 0.3] as const;
  const centre = [100.1, -20.2, 7.3] as const;
  const corner = [93.5, -26.6, 0.7] as const;
  const placeOf = (at: ReadonlyVec3) => perAxis((axis) => corner[axis] + spacing[axis] * at[axis]);
  const scan = sampleGrid(size, (...at) => ball(5, centre)(...placeOf(at)));
  const volume = (4 / 3) * Math.PI * 125;

  test.each([0, 1])('a ball in unequal voxels has its volume, place and normals, with padding %i', (padding) => {
    const mesh = march(scan, size, { spacing, origin: placeOf([padding, padding, padding]), padding });
    expect(Math.abs(signedVolume(mesh) / volume - 1)).toBeLessThan(0.015);
    for (let vertex = 0; vertex < mesh.positions.length / 3; vertex++) {
      const outward = subtract(vectorAt(mesh.positions, vertex), centre);
      expect(Math.abs(Math.hypot(...outward) - 5)).toBeLessThan(0.03);
      expect(distance(vectorAt(mesh.normals, vertex), normalize(outward))).toBeLessThan(0.02);
    }
  });

  test('facets in unequal voxels carry the normals of their stretched triangles', () => {
    const mesh = march(scan, size, { spacing, shading: 'faceted', vertices: 'midpoint' });
    const misses = triangleCorners(mesh).map(
      (corners, n) => 1 - dot(vectorAt(mesh.normals, 3 * n), normalize(areaVector(corners))),
    );
    expect(misses.length).toBeGreaterThan(1000);
    expect(misses.filter((miss) => !(Math.abs(miss) < 1e-6))).toEqual([]);
  });

  test('one number spaces every axis', () => {
    const plain = march(scan, size);
    expect(march(scan, size, { spacing: 4 })).toEqual({ ...plain, positions: plain.positions.map((part) => 4 * part) });
  });

  test('booleans give a closed ball of the right volume, whatever the level', () => {
    const isRock = scan.map((density) => density >= 0);
    const mesh = march(isRock, size, { spacing, iso: 7 });
    expect(eulerNumber(mesh)).toBe(2);
    expect(Math.abs(signedVolume(mesh) / volume - 1)).toBeLessThan(0.02);
    expect(mesh.positions).toEqual(march(scan, size, { spacing, vertices: 'midpoint' }).positions);
  });

  const cell = [1, -1, -1, -1, -1, -1, -1, -1];
  const flags = cell.map((sample) => sample > 0);
  const spacings = 'expected a finite number above 0, or three of them';
  test.each<[string, unknown, object?]>([
    [`spacing is 0; ${spacings}`, cell, { spacing: 0 }],
    [`spacing is [1, -1, 1]; ${spacings}`, cell, { spacing: [1, -1, 1] }],
    [`spacing is [1, 2]; ${spacings}`, cell, { spacing: [1, 2] }],
    [`spacing is "2"; ${spacings}`, cell, { spacing: '2' }],
    ['origin is [0, NaN, 0]; expected three finite numbers', cell, { origin: [0, NaN, 0] }],
    ['origin is null; expected three finite numbers', cell, { origin: null }],
    [
      'spacing is 0.01; expected a step that single precision can hold, from origin [0, 5000000, 0]',
      cell,
      { spacing: 0.01, origin: [0, 5e6, 0] },
    ],
    ['samples[7] is 0; expected true or false, as the first is', [...flags.slice(0, 7), 0]],
    ['samples[1] is false; expected a number', [1, ...flags.slice(1)]],
    ['samples[0] is 0; expected a number', new BigInt64Array(8)],
  ])('refuses: %s', (message, samples, options) => {
    expect(() => march(samples as number[], [2, 2, 2], options)).toThrow(new InputError(`${march.name}: ${message}`));
  });
});
