import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { contours as d3Contours } from 'd3-contour';
import fc from 'fast-check';
import { contours } from 'hadal/kernels';
import { expect, test } from 'vitest';
import { area, grids, pointsOf, sampled, SEEDED, sidesOf, sum, winding } from './grids.js';

/** Rings as sorted directed sides, so that neither their order nor their first points matter. */
const outline = (rings: number[][][]) =>
  rings
    .map((ring) =>
      sidesOf(ring.map((point) => point.map((part) => Math.round(part * 997))))
        .map(String)
        .sort()
        .join(' '),
    )
    .sort();

/** d3 puts samples at half-integers, repeats the first point, and winds the other way. */
const fromD3 = (polygons: number[][][][]) =>
  polygons.flat().map((ring) =>
    ring
      .slice(1)
      .reverse()
      .map(([x, y]) => [x - 0.5, y - 0.5]),
  );

interface PublicCase {
  size: [number, number];
  values: number[];
  smooth: boolean;
  expected: { value: number; coordinates: number[][][][] }[];
}

const publicData = process.env.HADAL_PUBLIC_DATA;
test.skipIf(!publicData)("gives the rings of d3-contour's own test cases", () => {
  const cases = JSON.parse(readFileSync(join(publicData!, 'contours/cases.json'), 'utf8')) as PublicCase[];
  expect(cases).toHaveLength(6);
  for (const { size, values, smooth, expected } of cases) {
    for (const { value, coordinates } of expected) {
      const rings = contours(values, size, { iso: value, vertices: smooth ? 'interpolated' : 'midpoint' });
      expect(outline(rings.map(pointsOf))).toEqual(outline(fromD3(coordinates)));

      const vertices = smooth ? 'interpolated' : 'midpoint';
      const placed = contours(values, size, { iso: value, vertices, spacing: [2, 3], origin: [1, 1.5] });
      const stretched = coordinates.flat().map((ring) => ring.slice(1).map(([x, y]) => [2 * x, 3 * y]));
      expect(outline(placed.map((ring) => pointsOf(ring).reverse()))).toEqual(outline(stretched));
    }
  }
});

test('agrees with d3-contour on random grids, saddles and borders included', () => {
  const iso = 0.1;
  const property = fc.property(grids(), ({ values, size }) => {
    const theirs = d3Contours()
      .size(size)
      .contour([...values], iso);
    expect(outline(contours(values, size, { iso }).map(pointsOf))).toEqual(outline(fromD3(theirs.coordinates)));
  });
  fc.assert(property, SEEDED);
});

test('winds once round each solid sample and no other, even at the level, at infinity or beside NaN', () => {
  const property = fc.property(grids(fc.constantFrom(-Infinity, -1, -0, 0, 2, Infinity, NaN)), ({ values, size }) => {
    const rings = contours(values, size).map(pointsOf);
    expect(sampled(size, (x, y) => winding(rings, x, y))).toEqual(values.map((value) => +(value >= 0)));
    for (const ring of rings) expect(Math.abs(area(ring))).toBeGreaterThan(0);
  });
  fc.assert(property, SEEDED);
});

test('a washer is an outer ring and then a hole, each with the area of its circle', () => {
  const washer = sampled([101, 101], (x, y) => 10 - Math.abs(Math.hypot(x - 50, y - 50) - 30));
  const areas = contours(washer, [101, 101]).map((ring) => area(pointsOf(ring)) / Math.PI);
  expect(areas).toEqual([expect.closeTo(1600, 0), expect.closeTo(-400, 0)]);
});

test('a chequerboard of many rings outlives the next call', () => {
  const rings = contours(
    sampled([400, 400], (x, y) => ((x + y) % 2 ? 1 : -1)),
    [400, 400],
  );
  contours([true], [1, 1]);
  expect(rings).toHaveLength(80_000);
  expect(sum(rings.map((ring) => area(pointsOf(ring))))).toBe(40_000);
});

test.each([63, 64, 65, 128, 9001])('agrees with d3-contour on a grid %i wide, of several strips', (width) => {
  const size: [number, number] = [width, Math.ceil(70_000 / width)];
  const values = sampled(size, (x, y) => Math.round(4 * Math.sin(x / 23 + 1) * Math.cos(y / 31) + 1) / 4);
  const theirs = d3Contours()
    .size(size)
    .contour([...values], 0.125);
  expect(outline(contours(values, size, { iso: 0.125 }).map(pointsOf))).toEqual(outline(fromD3(theirs.coordinates)));
});

test('spacing and origin turn a circle of samples into an ellipse', () => {
  const disc = sampled([101, 101], (x, y) => 40 - Math.hypot(x - 50, y - 50));
  const [ring] = contours(disc, [101, 101], { spacing: [3, 0.5], origin: [-150, 7] }).map(pointsOf);
  for (const [x, y] of ring) expect(Math.hypot(x / 120, (y - 32) / 20)).toBeCloseTo(1, 3);
  expect(contours(disc, [101, 101], { spacing: 2 })[0]).toEqual(contours(disc, [101, 101])[0].map((x) => 2 * x));
});

test('a ring keeps an area far from the origin', () => {
  const [ring] = contours([-1, -1, -1, -1, 0, -1, -1, -1, -1], [3, 3], { spacing: 30, origin: [5e5, 4e6] });
  expect(area(pointsOf(ring))).toBeGreaterThan(0);
});

const withHoles = grids(fc.constantFrom(-2, -1, 1, 3, 5, NaN));

test('rings treat NaN as they do the outside of the grid', () => {
  const property = fc.property(withHoles, ({ values, size: [width, height] }) => {
    const size = [width + 2, height + 1] as const;
    const framed = sampled(size, (x, y) => (x < 2 || y === height ? NaN : values[x - 2 + width * y]));
    expect(outline(contours([...framed], size, { origin: [-2, 0] }).map(pointsOf))).toEqual(
      outline(contours(values, [width, height]).map(pointsOf)),
    );
  });
  fc.assert(property, SEEDED);
  const ring = contours([1, 1, 1, 1, NaN, 1, 1, 1, 1], [3, 3])[1];
  expect([...ring]).toEqual([1.5, 1, 1, 0.5, 0.5, 1, 1, 1.5]);
});

test('an open line follows a plane from border to border, and breaks at a hole', () => {
  const plane = sampled([4, 6], (x) => 1.25 - x);
  const lines = () => contours(plane, [4, 6], { open: true }).map((line) => pointsOf(line).join(' '));
  expect(lines()).toEqual(['1.25,0 1.25,1 1.25,2 1.25,3 1.25,4 1.25,5']);
  plane[2 + 4 * 2] = NaN;
  expect(lines().sort()).toEqual(['1.25,0 1.25,1', '1.25,3 1.25,4 1.25,5']);
  expect(contours([1, 1, 1, 1], [2, 2], { open: true })).toEqual([]);
  expect(() => contours([1], [1, 1], { open: 1 as never })).toThrow('contours: open is 1');
});

/** Open lines are the rings' sides in cells that have four numbers, joined wherever they meet. */
function expectOpenLines({ values, size }: { values: Float32Array; size: [number, number] }) {
  const isKnown = (x: number, y: number) => x >= 0 && x < size[0] && Number.isFinite(values[x + size[0] * y]);
  const expected = contours(values, size)
    .flatMap((ring) => sidesOf(pointsOf(ring)))
    .filter(([from, to]) => {
      const [x, y] = [0, 1].map((axis) => Math.floor((from[axis] + to[axis]) / 2));
      return isKnown(x, y) && isKnown(x + 1, y) && isKnown(x, y + 1) && isKnown(x + 1, y + 1);
    });
  const lines = contours(values, size, { open: true }).map(pointsOf);
  const sides = lines.flatMap((line) => sidesOf(line).slice(0, -1));
  expect(sides.map(String).sort()).toEqual(expected.map(String).sort());
  const startingAt = new Map(lines.map((line) => [String(line[0]), line]));
  const isWhole = (line: number[][]) => line.length > 1 && (startingAt.get(String(line.at(-1))) ?? line) === line;
  expect(lines.every(isWhole)).toBe(true);
}

test('open lines leave out only the cells that touch NaN or the border', () => {
  fc.assert(fc.property(withHoles, expectOpenLines), SEEDED);
  const size: [number, number] = [3001, 70];
  const waves = (x: number, y: number) => ((x * 7 + y * y) % 211 ? Math.sin(x / 9) * Math.cos(y / 5) - 0.1 : NaN);
  expectOpenLines({ values: sampled(size, waves), size });
  expectOpenLines({ values: sampled(size, (x, y) => ((x + y) % 2 ? 1 : NaN)), size });
});
