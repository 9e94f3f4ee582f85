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

test('winds once round each solid sample and no other, even at the level or at infinity', () => {
  const property = fc.property(grids(fc.constantFrom(-Infinity, -1, -0, 0, 2, Infinity)), ({ values, size }) => {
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
