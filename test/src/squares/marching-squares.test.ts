import fc from 'fast-check';
import { contours, marchingSquares, squareCases, squareQuadtree, type FlatMesh } from 'hadal/kernels';
import { describe, expect, test } from 'vitest';
import { area, grids, pointsOf, sampled, SEEDED, sidesOf, sum, trianglesOf, winding } from './grids.js';

const areaOf = (mesh: FlatMesh) => sum(trianglesOf(mesh).map(area));
const mostlySolid = grids(fc.integer({ min: -1, max: 24 }));

test('each of the 16 cases has its number and its area, with diagonal corners apart', () => {
  const eighths = [0, 1, 1, 4, 1, 2, 4, 7, 1, 4, 2, 7, 4, 7, 7, 8];
  for (let mask = 0; mask < 16; mask++) {
    const corners = [1, 2, 8, 4].map((bit) => (mask & bit) !== 0);
    expect([...squareCases(corners, [2, 2])]).toEqual([mask]);
    expect(areaOf(marchingSquares(corners, [2, 2]))).toBe(eighths[mask] / 8);
  }
});

test('interpolates, unless asked for midpoints', () => {
  expect(areaOf(marchingSquares([4, 0, 4, 0], [2, 2], { iso: 1 }))).toBe(0.75);
  expect(areaOf(marchingSquares([4, 0, 4, 0], [2, 2], { iso: 1, vertices: 'midpoint' }))).toBe(0.5);
});

test('triangles face up, share their vertices, and fill the contours', () => {
  const property = fc.property(grids(), fc.boolean(), ({ values, size: [width, height] }, merge) => {
    const size = [width + 2, height + 2] as const;
    const walled = sampled(size, (x, y) =>
      x % (width + 1) && y % (height + 1) ? values[x - 1 + (y - 1) * width] : -1,
    );
    const mesh = marchingSquares(walled, size, { iso: 0.1, merge });
    expect(trianglesOf(mesh).every((triangle) => area(triangle) > 0)).toBe(true);
    expect(new Set(pointsOf(mesh.positions).map(String)).size).toBe(mesh.positions.length / 2);
    const rings = contours(walled, size, { iso: 0.1 }).map(pointsOf);
    // Each vertex is rounded by at most 1/4096 of a cell.
    const error = Math.abs(areaOf(mesh) - sum(rings.map(area)));
    expect(error).toBeLessThanOrEqual(rings.flat().length / 4096);
  });
  fc.assert(property, SEEDED);
});

test('chunks that overlap by a sample give exactly the triangles of the whole', () => {
  const property = fc.property(grids(), fc.nat(), ({ values, size: [width, height] }, anywhere) => {
    const sidesBetween = (from: number, to: number) => {
      const size = [to - from + 1, height] as const;
      const mesh = marchingSquares(
        sampled(size, (x, y) => values[from + x + y * width]),
        size,
      );
      return trianglesOf(mesh).flatMap((triangle) => sidesOf(triangle.map(([x, y]) => [x + from, y])).map(String));
    };
    const cut = anywhere % width;
    expect([...sidesBetween(0, cut), ...sidesBetween(cut, width - 1)].sort()).toEqual(
      sidesBetween(0, width - 1).sort(),
    );
  });
  fc.assert(property, SEEDED);
});

test('merging covers the same points, once each', () => {
  const property = fc.property(mostlySolid, ({ values, size }) => {
    const [plain, merged] = [false, true].map((merge) => trianglesOf(marchingSquares(values, size, { merge })));
    const cover = (triangles: number[][][]) => sampled(size, (x, y) => winding(triangles, x + 0.3137, y + 0.6421));
    expect(cover(merged)).toEqual(cover(plain));
    expect(merged.length).toBeLessThanOrEqual(plain.length);
  });
  fc.assert(property, { ...SEEDED, numRuns: 60 });
});

test('a solid grid of any shape merges into two triangles, and unmerged outgrows 16-bit indices', () => {
  expect(marchingSquares(new Int8Array(300 * 277), [300, 277], { merge: true }).indices).toHaveLength(6);
  expect(marchingSquares(new Int8Array(300 * 277), [300, 277]).indices).toBeInstanceOf(Uint32Array);
});

test("the quadtree's leaves cover each cell once, with its case", () => {
  const property = fc.property(mostlySolid, ({ values, size }) => {
    const cases = squareCases(values, size);
    const painted = new Uint8Array(cases.length);
    for (const { x, y, width, height, mask } of squareQuadtree(cases, [size[0] - 1, size[1] - 1])) {
      if (width * height > 1) expect([0, 15]).toContain(mask);
      for (let n = 0; n < width * height; n++) {
        painted[x + (n % width) + (y + Math.floor(n / width)) * (size[0] - 1)] += 16 + mask;
      }
    }
    expect(painted).toEqual(cases.map((mask) => 16 + mask));
  });
  fc.assert(property, SEEDED);
});

describe.each(Object.entries({ contours, marchingSquares, squareCases }))('%s', (name, kernel) => {
  test.each<[string, ...unknown[]]>([
    ['values.length is 3', [1, 2, 3], [2, 2]],
    ['values is', 'abcd', [2, 2]],
    ['values[1] is "2"', [1, '2'], [2, 1]],
    ['values[1] is 0', [true, 0], [2, 1]],
    ['size is', [1], [1, 0.5]],
    ['iso is NaN', [1], [1, 1], { iso: NaN }],
    ['an option name is "level"', [1], [1, 1], { level: 1 }],
  ])('says that %s', (message, ...input) => {
    expect(() => (kernel as (...input: unknown[]) => unknown)(...input)).toThrow(`${name}: ${message}`);
  });
});

test('the quadtree refuses what is not a case for each cell', () => {
  expect(() => squareQuadtree([0, 16], [2, 1])).toThrow('squareQuadtree: cases[1] is 16');
  expect(() => squareQuadtree([0], [2, 2])).toThrow('squareQuadtree: cases.length is 1');
});

test.each(Object.entries({ marchingSquares, squareCases }))('%s names the first NaN', (name, kernel) => {
  expect(() => kernel(Float32Array.of(1, 1, -1, NaN), [2, 2])).toThrow(`${name}: values[3] is NaN`);
  expect(() => kernel([1, NaN], [2, 1])).toThrow(`${name}: values[1] is NaN`);
  expect(() => kernel(new Float32Array(90_000).fill(NaN, 77_777), [300, 300])).toThrow('values[77777] is NaN');
});

describe.each(Object.entries({ contours, marchingSquares }))('%s', (name, kernel) => {
  test.each([
    ['spacing is', { spacing: 0 }],
    ['spacing is', { spacing: [1, -1] }],
    ['spacing is', { spacing: [1, 1, 1] }],
    ['origin is', { origin: 3 }],
    ['origin is', { origin: [0, NaN] }],
    ['spacing is', { origin: [1e9, 0] }],
  ])('says that %s %j', (message, options) => {
    expect(() => kernel([1], [1, 1], options as object)).toThrow(`${name}: ${message}`);
  });
});

test.each([false, true])('fills an ellipse from unequal cells, over many strips, with merge %s', (merge) => {
  const disc = sampled([401, 301], (x, y) => 100 - Math.hypot(x - 200, y - 150));
  const mesh = marchingSquares(disc, [401, 301], { spacing: [2, 0.25], origin: [-400, 10], merge });
  expect(areaOf(mesh) / (Math.PI * 200 * 25)).toBeCloseTo(1, 4);
  const points = pointsOf(mesh.positions);
  expect(new Set(points.map(String)).size).toBe(points.length);
  expect(Math.max(...points.map(([x, y]) => Math.hypot(x / 200, (y - 47.5) / 25)))).toBeCloseTo(1, 4);
});
