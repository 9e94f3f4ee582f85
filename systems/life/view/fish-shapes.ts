// Each animal is 1 long, and swims toward +z with +y up.
import { colourNumber } from '../../../src/life/fields.js';
import type { FishLook } from '../../../src/life/species.js';
import type { Vec3 } from '../../../src/math/vector.js';
import { paintOf, type Paint, type Section, type Shape } from './shape.js';

/** Places along the body, and the share of its full depth there. */
const PROFILE = [
  [0.5, 0.06],
  [0.38, 0.6],
  [0.14, 1],
  [-0.12, 0.75],
  [-0.33, 0.16],
];

function fish(shape: Shape, { depth, glow, ...colours }: FishLook): Shape {
  const [back, flank] = [paintOf(colourNumber(colours.back)), paintOf(colourNumber(colours.flank))];
  const [belly, fins] = [paintOf(colourNumber(colours.belly), glow), paintOf(colourNumber(colours.fins), glow / 3)];
  const width = 0.045 + 0.12 * depth;
  const tip = 0.1 + 0.4 * depth;
  if (shape.isCoarse) {
    const triangle = (point: Vec3, paint: Paint, ...base: [Vec3, Paint][]) =>
      shape.sheet([base, [0, 1].map(() => [point, paint])]);
    const ridge: [Vec3, Paint][] = [
      [[0, 1.25 * depth, 0.12], back],
      [[0, -1.15 * depth, 0.12], belly],
    ];
    // A kite from the side, a tail, and a sliver for the view from above or ahead.
    triangle([0, 0, 0.52], flank, ...ridge);
    triangle([0, 0, -0.42], flank, ...ridge);
    triangle([0, 0, -0.26], fins, [[0, tip, -0.52], fins], [[0, -tip, -0.52], fins]);
    return triangle([0, 0.2 * depth, -0.42], back, [[1.3 * width, 0, 0.33], flank], [[-1.3 * width, 0, 0.33], flank]);
  }
  const ring = ([z, girth]: number[]): [Vec3, Paint][] => [
    [[0, depth * girth, z], back],
    [[width * girth, 0, z], flank],
    [[0, -depth * girth, z], belly],
    [[-width * girth, 0, z], flank],
  ];
  const fin = (...corners: Vec3[]) =>
    [corners.slice(0, 2), corners.slice(2)].map((row) => row.map((corner) => [corner, fins] as const));
  shape.sheet(PROFILE.map(ring), true);
  for (const side of [1, -1])
    shape.sheet(fin([0, 0, -0.3], [0, side * 0.16 * depth, -0.3], [0, 0, -0.43], [0, side * tip, -0.55]));
  return shape.sheet(fin([0, depth, 0.14], [0, 0.4 * depth, -0.22], [0, 1.35 * depth, 0], [0, depth, -0.25]));
}

function jelly(shape: Shape, { depth, glow, ...colours }: FishLook): Shape {
  const [back, flank, belly, fins] = [colours.back, colours.flank, colours.belly, colours.fins].map(colourNumber);
  shape.tube(14, [
    [[0, 0, 0.5], 0, paintOf(back, glow)],
    [[0, 0, 0.47], 0.5 * depth, paintOf(back, glow / 2)],
    [[0, 0, 0.39], 0.88 * depth, paintOf(flank, glow / 3)],
    [[0, 0, 0.29], depth, paintOf(flank, glow / 2)],
    [[0, 0, 0.26], 0.92 * depth, paintOf(belly, 3 * glow)],
  ]);
  for (let n = 0; n < 10; n++) {
    const isArm = n % 3 === 0;
    const [x, y] = [Math.cos(0.63 * n), Math.sin(0.63 * n)];
    const out = depth * (isArm ? 0.25 : 0.85);
    const section = (step: number): Section => [
      [x * out * (1 - 0.08 * step), y * out * (1 - 0.08 * step), 0.29 - step * (isArm ? 0.11 : 0.17)],
      (isArm ? 0.025 : 0.006) * (1 - step / 6),
      paintOf(isArm ? belly : fins, glow * (1 - step / 7)),
    ];
    shape.blade([-y, x, 0], [0, 1, 2, 3, 4, 5].map(section));
  }
  return shape;
}

/** `coarseBelow` is the pixels of length under which the coarse shape serves. */
export const BODIES = {
  fish: { build: fish, coarseBelow: 14 },
  jelly: { build: jelly, coarseBelow: 48 },
};
