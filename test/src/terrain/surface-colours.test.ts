import { expect, test } from 'vitest';
import type { Vec3 } from '../../../src/math/vector.js';
import { compileTerrain } from '../../../src/terrain/compile.js';
import { lookSchema } from '../../../src/terrain/look.js';
import { surfaceColours } from '../../../src/terrain/surface-colours.js';

const [FLOOR, WALL, CEILING]: Vec3[] = [
  [0, 1, 0],
  [1, 0, 0],
  [0, -1, 0],
];
const bytesOf = (colour: Vec3) => colour.map((channel) => Math.round(255 * channel));
const along = (y: number) => Array.from({ length: 200 }, (_, n): Vec3 => [6e6 + 3.7 * n, y - 0.1 * n, -1.3 * n]);

test("deep ocean rock lies between its depth's two colours", () => {
  const colourAt = surfaceColours(compileTerrain('ocean').look);
  const [dark, light] = [
    [0x3a, 0x33, 0x38],
    [0x65, 0x52, 0x50],
  ];
  const colours = along(-1070).map((point) => bytesOf(colourAt(point, CEILING)));
  for (const channel of [0, 1, 2]) {
    const values = colours.map((colour) => colour[channel]);
    expect([Math.min(...values), Math.max(...values)]).toEqual([dark[channel], light[channel]]);
  }
});

test("level ground takes its depth's sand", () => {
  const { depths } = compileTerrain('ocean').look;
  const colourAt = surfaceColours(lookSchema.parse({ depths: [{ ...depths[0], sand: '#F2EEE6', sandCover: 1 }] }));
  for (const point of along(-232)) expect(bytesOf(colourAt(point, FLOOR))).toEqual([0xf2, 0xee, 0xe6]);
});

test.each([undefined, [0, 0, 0]])('layers repeat in order, upward or outward (center %j)', (center) => {
  const rock = ['#FF0000', '#00FF00', '#0000FF'];
  const colourAt = surfaceColours(lookSchema.parse({ rock, rockPeriod: 192, growthCover: 0, center }));
  const seen = [192, 256, 320, 384].map((height) =>
    bytesOf(colourAt(center ? [0, 0, height] : [0, height - 768, 0], WALL)).join(),
  );
  expect(seen).toEqual(['255,0,0', '0,255,0', '0,0,255', '255,0,0']);
});

test('growth covers more of a wall as growthCover rises, and none of it at 0', () => {
  const shares = [0, 0.6, 0.8, 1].map((growthCover) => {
    const colourAt = surfaceColours(lookSchema.parse({ rock: ['#000000'], growth: '#00FF00', growthCover }));
    return along(0).filter((point) => colourAt(point, WALL)[1] > 0.5).length / 200;
  });
  expect(shares[0]).toBe(0);
  expect(new Set(shares).size).toBe(4);
  expect(shares).toEqual(shares.toSorted((a, b) => a - b));
  expect(shares[3]).toBeGreaterThan(0.8);
});
