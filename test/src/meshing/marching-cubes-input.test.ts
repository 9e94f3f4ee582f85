import { expect, test } from 'vitest';
import { distance, normalize } from '../../../src/math/vector.js';
import { marchingCubes } from '../../../src/meshing/marching-cubes.js';
import { InputError } from '../../../src/validation/parse.js';
import { eulerNumber, surfaceArea, vectorAt } from '../../support/mesh-checks.js';
import { sampleGrid } from './grids.js';

const size = [5, 4, 3] as const;
const samples = sampleGrid(size, (x, y, z) => (7 * x + 11 * y * y + 13 * z) % 100);
const withSample = (value: unknown) => samples.map((sample, i) => (i === 17 ? value : sample)) as number[];

test.each([
  Int8Array,
  Uint8Array,
  Uint8ClampedArray,
  Int16Array,
  Uint16Array,
  Int32Array,
  Uint32Array,
  Float32Array,
  Float64Array,
])('$name meshes as a plain array does, and is left as it was', (Type) => {
  const typed = new Type(samples);
  expect(marchingCubes(typed, size, { iso: 40.5 })).toEqual(marchingCubes(samples, size, { iso: 40.5 }));
  expect(Array.from(typed)).toEqual(samples);
});

test.each([0, 1, 2])('16-bit samples at offset %i in their buffer mesh as floats do', (offset) => {
  const extremes = [-32768, 32767, -1, 0, 1];
  const integers = new Int16Array(offset + 9 * 7 * 5).subarray(offset);
  integers.set(sampleGrid([9, 7, 5], (x, y, z) => extremes[(x * x + 3 * x * y + 7 * y + z * z * z) % 5]));
  expect(marchingCubes(integers, [9, 7, 5])).toEqual(marchingCubes(new Float32Array(integers), [9, 7, 5]));
});

test.each([0.1, -0.1, 0.7, -0.7, 1e-60, -1e-60, 1e60, -1e60])(
  'a float that only rounds to iso %d is on its true side',
  (iso) => {
    const nearest = Math.fround(iso);
    const { indices } = marchingCubes(new Float32Array(8).fill(-Infinity).fill(nearest, 7), [2, 2, 2], { iso });
    expect(indices).toHaveLength(nearest >= iso ? 3 : 0);
  },
);

test('each array owns a buffer of its own size, which later calls leave alone', () => {
  const mesh = marchingCubes(samples, size, { iso: 40 });
  const copy = structuredClone(mesh);
  marchingCubes(samples, size, { iso: 70 });
  for (const array of [mesh.positions, mesh.normals, mesh.indices])
    expect(array.buffer.byteLength).toBe(array.byteLength);
  expect(
    structuredClone(mesh, { transfer: [mesh.positions.buffer, mesh.normals.buffer, mesh.indices.buffer] }),
  ).toEqual(copy);
  expect(marchingCubes(samples, size, { iso: 40 })).toEqual(copy);
});

test('the busiest chunk has more vertices than 16 bits can number, and uses them all', () => {
  const checkerboard = sampleGrid([33, 33, 33], (x, y, z) => ((x + y + z) % 2 ? 1 : -1));
  const { positions, indices } = marchingCubes(checkerboard, [33, 33, 33]);
  expect(positions.length / 3).toBe(3 * 32 * 33 * 33);
  expect(new Set(indices).size).toBe(positions.length / 3);
  // Each rock corner of each cell is cut off by one small triangle.
  expect(surfaceArea({ positions, indices })).toBeCloseTo((4 * 32 ** 3 * Math.sqrt(3)) / 8, 3);
});

test('a large mesh outlives the next, and leaves nothing in a smaller one', () => {
  const checkerboard = (width: number) =>
    marchingCubes(
      sampleGrid([width, 33, 33], (x, y, z) => ((x + y + z) % 2 ? width : -1)),
      [width, 33, 33],
    );
  const bytes = (width: number) => {
    const { positions, normals, indices } = checkerboard(width);
    return [positions, normals, indices].map(({ buffer }) => Buffer.from(buffer));
  };
  const first = bytes(33);
  bytes(70);
  expect(bytes(33).map((array, i) => array.equals(first[i]))).toEqual([true, true, true]);
});

test('NaN far into a large grid is refused by its own index', () => {
  const field = new Float32Array(30 ** 3).fill(NaN, 20000, 20001);
  expect(() => marchingCubes(field, [30, 30, 30])).toThrow('samples[20000] is NaN');
});

test.each(['smooth', 'faceted'] as const)('a %s mesh goes into a used buffer only if it fits', (shading) => {
  const fresh = marchingCubes(samples, size, { iso: 40, shading });
  const needed = 2 * fresh.positions.byteLength + fresh.indices.byteLength;
  for (const bytes of [needed - 1, needed]) {
    const into = new Uint8Array(bytes).fill(255).buffer;
    const mesh = marchingCubes(samples, size, { iso: 40, shading, into });
    expect(mesh).toEqual(fresh);
    for (const { buffer } of [mesh.positions, mesh.normals, mesh.indices])
      expect(buffer === into).toBe(bytes === needed);
  }
});

test('a grid with no cells gives an empty mesh', () => {
  for (const mesh of [
    marchingCubes([1, -1, -1, 1], [2, 1, 2]),
    marchingCubes(samples, size, { iso: 40, padding: 9 }),
  ]) {
    expect([mesh.positions.length, mesh.normals.length, mesh.indices.length]).toEqual([0, 0, 0]);
  }
});

test.each<[string, unknown, unknown, unknown?]>([
  ['samples.length is 59; expected 60, for size 5 x 4 x 3', samples.slice(1), size],
  ['samples is missing; expected a typed array or an array of numbers', undefined, size],
  ['samples[17] is NaN; expected a number', withSample(NaN), size],
  ['samples[17] is NaN; expected a number', new Float32Array(withSample(NaN)), size],
  ['samples[17] is "3"; expected a number', withSample('3'), size],
  ['size is [5, 12]; expected three whole numbers, each 1 or more', samples, [5, 12]],
  ['size is [2.5, 8, 3]; expected three whole numbers, each 1 or more', samples, [2.5, 8, 3]],
  ['size is [0, 4, 3]; expected three whole numbers, each 1 or more', [], [0, 4, 3]],
  ['size is missing; expected three whole numbers, each 1 or more', samples, undefined],
  ['options is 0.5; expected an object', samples, size, 0.5],
  ['iso is NaN; expected a finite number', samples, size, { iso: NaN }],
  ['padding is -1; expected a whole number, 0 or more', samples, size, { padding: -1 }],
  ['shading is "flat"; expected "smooth" or "faceted"', samples, size, { shading: 'flat' }],
  ['vertices is "middle"; expected "interpolated" or "midpoint"', samples, size, { vertices: 'middle' }],
  ['into is 5; expected an ArrayBuffer', samples, size, { into: 5 }],
  [
    'an option name is "isoLevel"; expected one of iso, vertices, shading, padding, spacing, origin, into',
    samples,
    size,
    { isoLevel: 1 },
  ],
])('refuses: %s', (message, ...input) => {
  const call = () => marchingCubes(...(input as Parameters<typeof marchingCubes>));
  expect(call).toThrow(new InputError(`marchingCubes: ${message}`));
});

test.each([Int16Array, Uint16Array, Float32Array, Float64Array])(
  'a tube through a deep grid of $name is whole, with true normals',
  (Type) => {
    const deep = [60, 60, 250] as const;
    const tube = Type.from(sampleGrid(deep, (x, y, z) => 9000 + z * z * 0.01 - (x - 30) ** 2 - (y - 30) ** 2 + 0.5));
    const mesh = marchingCubes(tube, deep, { iso: 8900 });
    expect(eulerNumber(mesh)).toBe(0);
    let worst = 0;
    for (let vertex = 0; vertex < mesh.positions.length / 3; vertex++) {
      const [x, y, z] = vectorAt(mesh.positions, vertex);
      worst = Math.max(worst, distance(vectorAt(mesh.normals, vertex), normalize([x - 30, y - 30, -0.01 * z])));
    }
    expect(worst).toBeLessThan(0.06);
  },
);

test.each([-40000, -32768, -32767.5, -0.5, 0.5, 32767, 32767.5, 1e300])(
  '16-bit samples compare truly with iso %d',
  (iso) => {
    const extremes = Int16Array.of(-32768, -32767, -1, 0, 1, 32766, 32767, -32768);
    const mesh = (samples: ArrayLike<number> | boolean[]) =>
      marchingCubes(samples, [2, 2, 2], { iso, vertices: 'midpoint' }).positions;
    expect(mesh(extremes)).toEqual(mesh(Array.from(extremes, (sample) => sample >= iso)));
  },
);

test('a mesh too large to hold whole is still right, even when asked to go into its own samples', () => {
  const deep = [40, 40, 400] as const;
  const field = new Float32Array(new ArrayBuffer(40 << 20), 0, 40 * 40 * 400);
  // One rock sample in each block of 2 x 2 x 3, away from the border: an octahedron each.
  const isRock = (x: number, y: number, z: number) => x % 2 && y % 2 && z % 3 === 1 && x < 39 && y < 39;
  field.set(sampleGrid(deep, (x, y, z) => (isRock(x, y, z) ? 1 : -1)));
  const mesh = marchingCubes(field, deep, { into: field.buffer });
  const octahedra = 19 * 19 * 133;
  expect([mesh.positions.length, mesh.indices.length]).toEqual([18 * octahedra, 24 * octahedra]);
  expect(surfaceArea(mesh) / octahedra).toBeCloseTo(Math.sqrt(3), 6);
});
