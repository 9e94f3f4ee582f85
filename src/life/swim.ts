import type { ReadonlyVec3 } from '../math/vector.js';
import { ALL_WATER, signPattern } from '../physics/cell-surface.js';
import { ACCELERATION, FISH_STRIDE, isSea, isWayClear, VELOCITY, type Habitat, type Shoal } from './shoal.js';

/** Metres, nearest first, at which a buried fish looks for sea. */
const ESCAPE_DISTANCES = [0.5, 1, 2, 4, 8];
const ESCAPE_ROUTES: readonly ReadonlyVec3[] = [
  [0, 1, 0],
  [1, 0, 0],
  [-1, 0, 0],
  [0, 0, 1],
  [0, 0, -1],
  [0, -1, 0],
];
/** The share of its speed with which a fish backs off what it has bumped. */
const REBOUND = 0.2;

// The compiler builds a module's own constants into its code, but looks imported ones up on every use.
const stride = FISH_STRIDE;
const velocity = VELOCITY;
const acceleration = ACCELERATION;

/** Moves a fish to sea nearby. False if there is none. */
function escape({ fish, home }: Shoal, at: number, habitat: Habitat): boolean {
  for (const distance of ESCAPE_DISTANCES) {
    for (const route of ESCAPE_ROUTES) {
      const place = route.map((part, axis) => Math.fround(fish[at + axis] + part * distance));
      if (!isSea(habitat, home[0] + place[0], home[1] + place[1], home[2] + place[2])) continue;
      fish.set(place, at);
      return true;
    }
  }
  return false;
}

/**
 * Moves every fish on by `seconds`, leaving none in rock or above the sea. One that is buried, or caught in another
 * liquid, slips out or is lost. Liquid costs more to look up than rock, so it is tested only if `checksLiquid`.
 */
export function swimShoal(shoal: Shoal, habitat: Habitat, seconds: number, checksLiquid: boolean): void {
  const { fish } = shoal;
  const [homeX, homeY, homeZ] = shoal.home;
  const { ground, ceiling } = habitat;
  let end = fish.length;
  for (let at = end - stride; at >= 0; at -= stride) {
    // Rounded first, so that the place tested is the place stored.
    const x = Math.fround(fish[at] + (fish[at + velocity] += fish[at + acceleration] * seconds) * seconds);
    const y = Math.fround(fish[at + 1] + (fish[at + velocity + 1] += fish[at + acceleration + 1] * seconds) * seconds);
    const z = Math.fround(fish[at + 2] + (fish[at + velocity + 2] += fish[at + acceleration + 2] * seconds) * seconds);
    const cellX = Math.floor(homeX + x);
    const cellY = Math.floor(homeY + y);
    const cellZ = Math.floor(homeZ + z);
    // Nearly every move stays inside one cell of open water.
    const isInOpenCell =
      cellX === Math.floor(homeX + fish[at]) &&
      cellY === Math.floor(homeY + fish[at + 1]) &&
      cellZ === Math.floor(homeZ + fish[at + 2]) &&
      signPattern(ground.samplesAt(cellX, cellY, cellZ), cellX, cellY, cellZ) === ALL_WATER;
    const isClear =
      homeY + y < ceiling &&
      (isInOpenCell ||
        (ground.density(homeX + x, homeY + y, homeZ + z) < 0 &&
          isWayClear(ground, shoal, at, homeX + x, homeY + y, homeZ + z)));
    if (isClear && !(checksLiquid && habitat.isDisplaced(homeX + x, homeY + y, homeZ + z))) {
      fish[at] = x;
      fish[at + 1] = y;
      fish[at + 2] = z;
    } else if (isSea(habitat, homeX + fish[at], homeY + fish[at + 1], homeZ + fish[at + 2])) {
      for (let axis = 0; axis < 3; axis++) fish[at + velocity + axis] *= -REBOUND;
    } else if (!escape(shoal, at, habitat)) {
      end -= stride;
      fish.copyWithin(at, end, end + stride);
    }
  }
  if (end < fish.length) shoal.fish = fish.slice(0, end);
}
