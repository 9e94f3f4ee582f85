import type { ReadonlyVec3, Vec3 } from '../math/vector.js';
import { findEntry, isInRock, type RockReader } from '../physics/raycast.js';
import type { Species } from './species.js';

/** A fish is nine numbers: metres from its shoal's home, then velocity, then acceleration. */
export const FISH_STRIDE = 9;
export const VELOCITY = 3;
export const ACCELERATION = 6;

export interface Shoal {
  /** Its name. */
  readonly species: string;
  readonly home: ReadonlyVec3;
  /** A wild shoal is removed when the players leave. One added by a command stays. */
  readonly isWild: boolean;
  /** The tick at which it was spawned. */
  readonly since: number;
  /** A random seed, which keeps shoals out of step with each other. */
  readonly quirk: number;
  fish: Float32Array;
}

/** Where fish can be. Coordinates are world metres. */
export interface Habitat {
  readonly ground: RockReader;
  /** No fish swims above this height. */
  readonly ceiling: number;
  /** Whether air, brine or another liquid has displaced the sea. */
  isDisplaced(x: number, y: number, z: number): boolean;
  /** The water's velocity. */
  currentAt(point: ReadonlyVec3): ReadonlyVec3;
}

export const isSea = (habitat: Habitat, x: number, y: number, z: number): boolean =>
  y < habitat.ceiling &&
  habitat.ground.density(x, y, z) < 0 &&
  !isInRock(habitat.ground, x, y, z) &&
  !habitat.isDisplaced(x, y, z);

/** Whether the straight line from the fish at `at` to a place enters no rock. */
export function isWayClear(ground: RockReader, { fish, home }: Shoal, at: number, x: number, y: number, z: number) {
  const fromX = home[0] + fish[at];
  const fromY = home[1] + fish[at + 1];
  const fromZ = home[2] + fish[at + 2];
  return findEntry(ground, fromX, fromY, fromZ, x - fromX, y - fromY, z - fromZ, 1) === Infinity;
}

export const countOf = ({ fish }: Shoal): number => fish.length / FISH_STRIDE;

/** Each fish's place in world metres. */
export const positionsOf = ({ home, fish }: Shoal): Vec3[] =>
  Array.from({ length: fish.length / FISH_STRIDE }, (_, n) => [
    home[0] + fish[n * FISH_STRIDE],
    home[1] + fish[n * FISH_STRIDE + 1],
    home[2] + fish[n * FISH_STRIDE + 2],
  ]);

const TRIES_PER_FISH = 8;

/** Up to `count` fish around a home, facing every way. Fewer if there is little sea there. */
export function createFish(
  habitat: Habitat,
  { sight, cruise }: Species,
  home: ReadonlyVec3,
  count: number,
  random: () => number,
): Float32Array {
  let side = 1;
  while (side * side * side < count) side++;
  const spread = (extent: number) => Math.fround((random() - 0.5) * extent);
  const fish = new Float32Array(count * FISH_STRIDE);
  let filled = 0;
  for (let tries = count * TRIES_PER_FISH; tries > 0 && filled < fish.length; tries--) {
    const [x, y, z] = [spread(side * sight), spread(side * sight * 0.6), spread(side * sight)];
    if (!isSea(habitat, home[0] + x, home[1] + y, home[2] + z)) continue;
    fish.set([x, y, z, spread(2 * cruise), 0, spread(2 * cruise)], filled);
    filled += FISH_STRIDE;
  }
  return fish.slice(0, filled);
}
