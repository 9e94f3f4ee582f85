import fc from 'fast-check';
import { marchingTetrahedra } from 'hadal/kernels';
import { expect, test } from 'vitest';
import {
  eulerNumber,
  repeatedTriangles,
  signedVolume,
  unpairedEdges,
  vectorAt,
  weld,
} from '../../support/mesh-checks.js';

const cubeOf = (side: number, at: (x: number, y: number, z: number) => number) =>
  Float32Array.from({ length: side ** 3 }, (_, n) =>
    at(n % side, Math.floor(n / side) % side, Math.floor(n / side ** 2)),
  );

const ball = cubeOf(25, (x, y, z) => 9 - Math.hypot(x - 12, y - 12, z - 12));

test('a ball is closed, has its volume, and its normals point out', () => {
  const mesh = marchingTetrahedra(ball, [25, 25, 25]);
  expect(unpairedEdges(mesh)).toEqual([]);
  expect(eulerNumber(mesh)).toBe(2);
  expect(signedVolume(mesh) / ((4 / 3) * Math.PI * 9 ** 3)).toBeCloseTo(1, 1);
  const worst = mesh.normals.reduce(
    (most, part, n) => Math.max(most, Math.abs(part - (mesh.positions[n] - 12) / 9)),
    0,
  );
  expect(worst).toBeLessThan(0.02);
});

test('random grids inside an empty border are closed with unit normals, even at the level or at infinity', () => {
  const inner = fc.array(fc.constantFrom(-Infinity, -1, -1, 0, 1, Infinity), { minLength: 27, maxLength: 27 });
  const property = fc.property(inner, fc.constantFrom('midpoint', 'interpolated'), (values, vertices) => {
    const samples = cubeOf(5, (x, y, z) => (x % 4 && y % 4 && z % 4 ? values[x + 3 * y + 9 * z - 13] : -1));
    const mesh = marchingTetrahedra(samples, [5, 5, 5], { vertices });
    expect(unpairedEdges(mesh)).toEqual([]);
    expect(repeatedTriangles(mesh)).toBe(0);
    expect(signedVolume(mesh)).toBeGreaterThan(0);
    const lengths = Array.from(mesh.indices, (vertex) => Math.hypot(...vectorAt(mesh.normals, vertex)));
    expect(lengths.every((length) => Math.abs(length - 1) < 1e-6)).toBe(true);
  });
  fc.assert(property, { seed: 6, numRuns: 100 });
});

test('takes the options of marchingCubes', () => {
  const into = new ArrayBuffer(1 << 22);
  const plain = marchingTetrahedra(ball, [25, 25, 25], { iso: 2 });
  const facets = marchingTetrahedra(ball, [25, 25, 25], { iso: 2, shading: 'faceted', padding: 1, into });
  expect(facets.positions.buffer).toBe(into);
  expect(facets.positions).toHaveLength(3 * plain.indices.length);
  expect(facets.positions[0]).toBeCloseTo(plain.positions[0] - 1);
  expect(signedVolume(weld([facets]))).toBeCloseTo(signedVolume(plain), 1);
});

test('errors name this kernel and the field', () => {
  expect(() => marchingTetrahedra([1, NaN], [2, 1, 1])).toThrow('marchingTetrahedra: samples[1] is NaN');
  expect(() => marchingTetrahedra([1], [2, 1, 1])).toThrow('marchingTetrahedra: samples.length is 1');
  expect(() => marchingTetrahedra([1], [1, 1, 1], { padding: -1 })).toThrow('marchingTetrahedra: padding is -1');
});
