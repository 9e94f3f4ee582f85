// What is built around a find. It is ordinary rock, liquid and bodies, so whatever works on those works on it.
import {
  attach,
  oceanPlaces,
  pour,
  spawn,
  spawnBody,
  stableId,
  vec,
  type ReadonlyVec3,
  type Vec3,
  type World,
} from '../../public.js';
import { anyYaw, between, levelHeading, oneOf } from '../chance.js';
import { carve, cutLevel, fill, slab } from '../earthworks.js';
import { above, placedAt } from '../places.js';
import { CHAMBER_RADIUS, LavaChamber, Seal, SEAL_RADIUS, Wreck, type Landmarks } from './components.js';
import type { FindKind } from './plans.js';
import { WRECK } from './wrecks.js';

export type Build = (world: World, at: ReadonlyVec3, find: number) => Landmarks | void;

export interface Housing {
  readonly kind: FindKind;
  readonly build: Build;
  /** Of a find that is itself a body. */
  readonly body?: { shape: 'box'; size: Vec3; density: number } | { shape: 'sphere'; radius: number; density: number };
}

const boulder: Build = (world, at) => {
  fill(world, 'coral', 6, at);
  fill(world, 'basalt', 6.5, vec.add(at, [2, -5, -1]));
  fill(world, 'basalt', 4, vec.add(at, [-4, -5, 2]));
};

/** It takes long enough to drill for whatever hears that to come. */
const flint: Build = (world, at) => fill(world, 'flint', 9, at);

/** A goblet. It stands clear of the ground, so that brine let out of it always has somewhere lower to go. */
const goblet: Build = (world, at) => {
  carve(world, 14, above(at, 4));
  fill(world, 'chalk', 2.5, above(at, -4), above(at, -26));
  fill(world, 'chalk', 7.5, above(at, 3));
  carve(world, 5, above(at, 3));
  cutLevel(world, above(at, 4.5), 17, 7);
  pour(world, { liquid: 'brine', at: above(at, 1), volume: 230 });
};

/** The recipe's own pool covers it. A drain would run from under it to the trench. */
const lake: Build = (_, at) => ({
  course: [vec.add(at, [0, -3, 3]), [at[0], at[1] - 22, oceanPlaces.trenchMouth[2]]],
});

/** A diving bell of rock, open below and full of air. */
const dome: Build = (world, at) => {
  fill(world, 'chalk', 8.5, above(at, -3));
  carve(world, 6, above(at, -3), above(at, -11));
  pour(world, { liquid: 'air', at: above(at, -2), volume: 450 });
  return { work: above(at, 5) };
};

/** The same, but full of sea, and hard enough that nobody drills through its roof by mistake. */
const jar: Build = (world, at) => {
  fill(world, 'flint', 9, above(at, -3));
  carve(world, 9, above(at, -15));
  carve(world, 5.5, above(at, -3), above(at, -13));
  return { approach: above(at, -9) };
};

export function seal(world: World, material: 'crust' | 'fire ice', at: ReadonlyVec3, find: number): void {
  fill(world, material, SEAL_RADIUS, at);
  attach(world, find, Seal, { material });
}

const geode: Build = (world, at, find) => seal(world, 'crust', at, find);

/** A geode under a boulder, which an arm holds out from the top of a slender stalk. */
const geodeUnderBoulder: Build = (world, at, find) => {
  const foot = vec.along(at, levelHeading(anyYaw(world)), 12);
  carve(world, 19, above(at, 16));
  fill(world, 'limestone', 8, above(at, -9), above(foot, -9));
  fill(world, 'chalk', 1.6, above(foot, -4), above(foot, 14));
  fill(world, 'chalk', 2.2, above(foot, 14), above(at, 16));
  fill(world, 'basalt', 4.6, above(at, 16));
  geode(world, at, find);
  return { work: above(foot, 8), load: above(at, 16) };
};

/** Fire ice in a hollow at the foot of a small volcano, whose lava has no way out. */
const iceByVolcano: Build = (world, at, find) => {
  const toward = levelHeading(oneOf(world, [1, -1]) * between(world, 1.2, 1.9));
  const foot = vec.along(at, toward, 27);
  carve(world, 26, above(at, 30), above(foot, 30));
  fill(world, 'basalt', 19, above(at, -12));
  fill(world, 'basalt', 23, above(foot, -8));
  fill(world, 'basalt', 11, above(foot, 8), above(foot, 16));
  carve(world, 14, above(at, 10));
  const chamber = above(foot, 17);
  carve(world, CHAMBER_RADIUS, chamber);
  spawn(world, [LavaChamber, {}], placedAt(chamber));
  seal(world, 'fire ice', at, find);
  const tap = vec.along(above(chamber, -1.5), toward, -CHAMBER_RADIUS - 0.5);
  return { work: tap, approach: vec.along(tap, toward, -14) };
};

/** A hull that lies on a shelf. */
const wreck: Build = (world, at, find) => {
  carve(world, 13, above(at, 9));
  slab(world, 'sand', above(at, -2.1), 19, 8);
  const { size, density } = WRECK;
  const body = spawnBody(world, {
    shape: 'box',
    size,
    density,
    at,
    rotation: [anyYaw(world), 0, 0],
    colour: '#6B4A36',
  });
  attach(world, body, Wreck, { find: stableId(world, find) });
};

export const HOUSINGS = {
  boulder: { kind: 'rock', build: boulder },
  flint: { kind: 'guarded', build: flint },
  goblet: { kind: 'brine', build: goblet },
  lake: { kind: 'brine', build: lake },
  dome: { kind: 'air', build: dome },
  jar: { kind: 'mute', build: jar },
  geode: { kind: 'crust', build: geode },
  geodeUnderBoulder: { kind: 'crust', build: geodeUnderBoulder },
  iceByVolcano: { kind: 'ice', build: iceByVolcano },
  wreck: { kind: 'wreck', build: wreck },
} satisfies Record<string, Housing>;
