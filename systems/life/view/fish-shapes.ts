// Each animal is 1 long, and swims toward +z with +y up.
import type { SpeciesName } from '../../../src/life/species.js';
import type { Vec3 } from '../../../src/math/vector.js';
import { paintOf, Shape, type Paint, type Section } from './shape.js';

interface FishLook {
  /** Metres. */
  readonly length: number;
  /** Half its height, in lengths. */
  readonly depth: number;
  readonly back: number;
  readonly flank: number;
  readonly belly: number;
  readonly fins: number;
  /** Each shoal's colours are multiplied by one of these. */
  readonly tints?: readonly number[];
  /** Dark bars along its length. */
  readonly bars?: number;
  /** Of its belly and fins, which then have a halo. */
  readonly glow?: number;
  /** Strokes a second. Times 1,000 it must be whole, for the shaders' clock. */
  readonly beat: number;
}

export const FISH_LOOKS: Readonly<Record<SpeciesName, FishLook>> = {
  anthias: { length: 0.66, depth: 0.17, back: 0xff5a20, flank: 0xff8030, belly: 0xffa898, fins: 0xff4890, beat: 3 },
  butterflyfish: {
    ...{ length: 0.95, depth: 0.32, bars: 3, beat: 2.2 },
    ...{ back: 0xffd010, flank: 0xffe860, belly: 0xffffff, fins: 0xffc000 },
  },
  tang: { length: 1.05, depth: 0.25, back: 0x1028b0, flank: 0x2868ff, belly: 0x50a0ff, fins: 0xffe010, beat: 2.2 },
  sardine: { length: 0.7, depth: 0.1, back: 0x305880, flank: 0xd8e8f0, belly: 0xffffff, fins: 0x90a8b8, beat: 3.5 },
  jack: { length: 1.7, depth: 0.17, back: 0x385868, flank: 0xb0c4c8, belly: 0xf0f0e8, fins: 0xe0c040, beat: 1.5 },
  lanternfish: {
    ...{ length: 0.6, depth: 0.13, glow: 3, beat: 2.6 },
    ...{ back: 0x102038, flank: 0x204868, belly: 0x40f0ff, fins: 0x2890e0 },
  },
  jellyfish: {
    ...{ length: 2.6, depth: 0.22, glow: 1.6, beat: 0.45 },
    ...{ back: 0xffffff, flank: 0x8878c0, belly: 0xffffff, fins: 0x9090ff },
    tints: [0xff70d8, 0x70b8ff, 0xffa868, 0xb890ff, 0x80ffd8],
  },
};

/** Places along the body, and the share of its full depth there. */
const PROFILE = [
  [0.5, 0.06],
  [0.38, 0.6],
  [0.14, 1],
  [-0.12, 0.75],
  [-0.33, 0.16],
];

function fish({ depth, glow = 0, ...colours }: FishLook): Shape {
  const [back, flank] = [paintOf(colours.back), paintOf(colours.flank)];
  const [belly, fins] = [paintOf(colours.belly, glow), paintOf(colours.fins, glow / 3)];
  const width = 0.045 + 0.12 * depth;
  const ring = ([z, girth]: number[]): [Vec3, Paint][] => [
    [[0, depth * girth, z], back],
    [[width * girth, 0, z], flank],
    [[0, -depth * girth, z], belly],
    [[-width * girth, 0, z], flank],
  ];
  const fin = (...corners: Vec3[]) =>
    [corners.slice(0, 2), corners.slice(2)].map((row) => row.map((corner) => [corner, fins] as const));
  const shape = new Shape().sheet(PROFILE.map(ring), true);
  for (const side of [1, -1]) {
    const tip = side * (0.1 + 0.4 * depth);
    shape.sheet(fin([0, 0, -0.3], [0, side * 0.16 * depth, -0.3], [0, 0, -0.43], [0, tip, -0.55]));
  }
  return shape.sheet(fin([0, depth, 0.14], [0, 0.4 * depth, -0.22], [0, 1.35 * depth, 0], [0, depth, -0.25]));
}

function jellyfish({ depth, glow = 0, back, flank, belly, fins }: FishLook): Shape {
  const shape = new Shape().tube(14, [
    [[0, 0, 0.5], 0.001, paintOf(back, glow)],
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

export const fishShape = (species: SpeciesName): Shape =>
  (species === 'jellyfish' ? jellyfish : fish)(FISH_LOOKS[species]);
