// Each plant is 1 tall and stands on the origin, with a little below it to meet sloping rock. Its paint is multiplied
// by each plant's own colour.
import type { PlantName } from '../../../src/life/flora.js';
import { along, normalize, subtract, type ReadonlyVec3, type Vec3 } from '../../../src/math/vector.js';
import { grey, type Section, type Shape } from './shape.js';

type Chance = () => number;

/** Radians between one leaf and the next, so that none lines up with another. */
const GOLDEN_ANGLE = 2.39996;

const around = (angle: number, radius: number, y: number): Vec3 => [
  radius * Math.cos(angle),
  y,
  radius * Math.sin(angle),
];
const acrossOf = (angle: number): Vec3 => around(angle + Math.PI / 2, 1, 0);
const times = <Item>(count: number, make: (n: number) => Item): Item[] =>
  Array.from({ length: count }, (_, n) => make(n));

/** Half the width of a kelp leaf, at even steps along it. */
const RIBBON = [0.001, 0.0065, 0.009, 0.0085, 0.006, 0.001];

function kelp(shape: Shape, chance: Chance): void {
  shape.tube(
    3,
    times(7, (n): Section => [[0, n / 6 - 0.02, 0], 0.0028 - 0.0002 * n, grey(0.15 + 0.06 * n)]),
  );
  const leaves = 32;
  for (let n = 0; n < leaves; n++) {
    const [angle, y] = [n * GOLDEN_ANGLE, 0.04 + (0.96 * n) / leaves];
    const [reach, shade] = [0.055 + 0.03 * chance() + 0.025 * y, 0.1 + 0.95 * y * y + 0.2 * chance()];
    const wave = 6.3 * chance();
    // A ribbon that rises from its float, and then trails.
    const section = (width: number, step: number): Section => {
      const out = step / (RIBBON.length - 1);
      const rise = reach * (1.5 * out - 0.8 * out * out + 0.06 * out * Math.sin(wave + 9 * out));
      return [around(angle + 0.3 * out, reach * out, y + rise), width, grey(shade * (0.6 + 0.6 * out), 0.55 * out * y)];
    };
    shape.blade(normalize(around(angle + Math.PI / 2, 0.6, 1)), RIBBON.map(section));
  }
}

function grass(shape: Shape, chance: Chance): void {
  for (let n = 0; n < 11; n++) {
    const [angle, out, height] = [n * GOLDEN_ANGLE, 0.1 + 0.45 * chance(), 0.5 + 0.5 * chance()];
    shape.blade(acrossOf(angle + chance()), [
      [around(angle, out, -0.3), 0.025, grey(0.2)],
      [around(angle, out + 0.05, 0.55 * height), 0.035, grey(0.7)],
      [around(angle, out + 0.25, height), 0.004, grey(1.1)],
    ]);
  }
}

function staghorn(shape: Shape, chance: Chance): void {
  const branch = (from: ReadonlyVec3, direction: ReadonlyVec3, reach: number, radius: number, shade: number) => {
    const end = along(from, direction, reach);
    shape.tube(3, [
      [from, radius, grey(shade)],
      [end, 0.45 * radius, grey(1.5, 0.06)],
    ]);
  };
  for (let n = 0; n < 7; n++) {
    const [angle, foot] = [n * GOLDEN_ANGLE, [0, -0.15, 0] as const];
    const direction = normalize(around(angle, 0.15 + 0.16 * n, 1));
    branch(foot, direction, 0.9 + 0.25 * chance(), 0.075, 0.15);
    for (const share of [0.35, 0.5, 0.65]) {
      const twig = normalize(along(direction, around(6.3 * chance(), 1, 0.5), 0.8));
      branch(along(foot, direction, share), twig, 0.25 + 0.15 * chance(), 0.05, 1.1 * share);
    }
  }
}

function fan(shape: Shape, chance: Chance): void {
  const branch = (from: ReadonlyVec3, angle: number, depth: number) => {
    const reach = (0.27 - 0.025 * depth) * (0.8 + 0.4 * chance());
    const end = along(from, [Math.sin(angle), Math.cos(angle), 0.4 * (chance() - 0.5)], reach);
    // From afar, a twig stands in for the two that it bears.
    const grown = shape.isCoarse ? (depth === 3 ? 2.1 : 1.3) : 1;
    if (!shape.isCoarse || depth < 4)
      shape.blade(
        [Math.cos(angle), -Math.sin(angle), 0],
        [
          [from, 0.03 - 0.003 * depth, grey(0.3 + 0.17 * depth, 0.05)],
          [along(from, subtract(end, from), grown), 0.027 - 0.003 * depth, grey(0.3 + 0.17 * (depth + grown), 0.05)],
        ],
      );
    if (depth < 4) for (const side of [-1, 1]) branch(end, angle + side * (0.14 + 0.22 * chance()), depth + 1);
  };
  for (const angle of [-0.65, 0, 0.65]) branch([0, -0.08, 0], angle, 0);
}

/** A shape of revolution with a wavy outline, from [radius, height, shade] in order. */
function lobed(shape: Shape, sides: number, middle: ReadonlyVec3, profile: number[][], chance: Chance): void {
  const all = times(sides, () => 0.82 + 0.36 * chance());
  const lobes = shape.isCoarse ? times(5, (n) => 1.08 * all[Math.round((n * sides) / 5)]) : all;
  const ring = ([radius, y, shade]: number[]) =>
    lobes.map((lobe, n) => {
      const point = along(
        middle,
        around((2 * Math.PI * n) / lobes.length, radius * lobe, y + 0.25 * radius * (lobe - 1)),
        1,
      );
      return [point, grey(shade * lobe)] as const;
    });
  shape.sheet(profile.map(ring), true);
}

function table(shape: Shape, chance: Chance): void {
  for (let n = 0; n < 3; n++) {
    const [radius, y] = [0.62 - 0.14 * n, 0.18 + 0.17 * n];
    const profile = [
      [0.09, -0.2, 0.1],
      [0.14, y - 0.1, 0.5],
      [radius, y, 1.6],
      [0, y + 0.07, 0.8],
    ];
    if (shape.isCoarse) profile.splice(0, 2, [0, n === 0 ? -0.2 : y - 0.3, 0.1]);
    lobed(shape, 11, around(n * GOLDEN_ANGLE, 0.2, 0), profile, chance);
  }
}

function brain(shape: Shape, chance: Chance): void {
  [0.7, 0.42, 0.3].forEach((radius, n) => {
    const profile = (shape.isCoarse ? [-0.2, 0.65, Math.PI / 2] : [-0.7, 0.15, 0.7, 1.15, Math.PI / 2]).map((rise) => [
      radius * Math.cos(rise),
      0.9 * radius * Math.sin(rise),
      0.45 + 0.4 * rise,
    ]);
    lobed(shape, 7, around(n * GOLDEN_ANGLE, n && 0.75, 0), profile, chance);
  });
}

function sponge(shape: Shape, chance: Chance): void {
  for (let n = 0; n < 4; n++) {
    const [angle, height] = [n * GOLDEN_ANGLE, 1 - 0.17 * n];
    const out = 0.15 + 0.2 * chance();
    const sections: Section[] = [
      [around(angle, 0.08, -0.2), 0.06, grey(0.15)],
      [around(angle, 0.8 * out, 0.5 * height), 0.115, grey(0.7)],
      [around(angle, out, height), 0.095, grey(1.3)],
      [around(angle, 0.9 * out, 0.8 * height), 0.03, grey(0)],
    ];
    shape.tube(6, shape.isCoarse ? [sections[0], [sections[2][0], 0.13, grey(1.2)]] : sections);
  }
}

function lantern(shape: Shape, chance: Chance): void {
  for (let n = 0; n < 4; n++) {
    const [angle, height, out] = [n * GOLDEN_ANGLE, 0.95 - 0.17 * n, 0.05 + 0.08 * n + 0.05 * chance()];
    shape.tube(3, [
      [[0, -0.1, 0], 0.016, grey(0.15)],
      [around(angle, 0.75 * out, 0.5 * height), 0.009, grey(0.4, 0.1)],
      [around(angle, out, height - 0.04), 0.008, grey(0.8, 0.8)],
    ]);
    const bulb = (turn: number): Section => [
      around(angle, out, height - 0.05 * Math.cos(turn)),
      0.045 * Math.sin(turn),
      grey(0.7 + 0.15 * turn, 0.8 + 0.5 * turn * turn),
    ];
    shape.tube(
      6,
      (shape.isCoarse ? [0, 0.5, 1] : [0, 0.35, 0.67, 1]).map((share) => bulb(share * Math.PI)),
    );
  }
}

function worms(shape: Shape, chance: Chance): void {
  for (let n = 0; n < 7; n++) {
    const [angle, height, out] = [n * GOLDEN_ANGLE, 0.45 + 0.55 * chance(), 0.1 + 0.06 * n];
    shape.tube(3, [
      [around(angle, 0.5 * out, -0.2), 0.035, grey(0.2)],
      [around(angle, out, 0.7 * height), 0.028, grey(0.7, 0.15)],
      [around(angle, 1.1 * out, 0.8 * height), 0.05, grey(1, 2)],
      [around(angle, 1.25 * out, height), 0.006, grey(1.3, 4)],
    ]);
  }
}

export interface PlantModel {
  build(shape: Shape, chance: Chance): void;
  /** How far the tip moves, and the radius of its glow, in heights. */
  readonly sway: number;
  readonly halo?: number;
  /** The pixels of height under which the coarse shape serves. */
  readonly coarseBelow: number;
}

export const PLANT_MODELS: Readonly<Record<PlantName, PlantModel>> = {
  kelp: { build: kelp, sway: 0.09, coarseBelow: 330 },
  grass: { build: grass, sway: 0.22, coarseBelow: 36 },
  staghorn: { build: staghorn, sway: 0.015, coarseBelow: 32 },
  fan: { build: fan, sway: 0.09, coarseBelow: 36 },
  table: { build: table, sway: 0, coarseBelow: 26 },
  brain: { build: brain, sway: 0, coarseBelow: 12 },
  sponge: { build: sponge, sway: 0.03, coarseBelow: 22 },
  lantern: { build: lantern, sway: 0.1, halo: 0.85, coarseBelow: 48 },
  worms: { build: worms, sway: 0.08, coarseBelow: 32 },
};
