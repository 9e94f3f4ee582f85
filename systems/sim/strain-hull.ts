import { HullFailed, HullState, type StrainCause } from '../../components/expedition.js';
import { HULL_RADIUS, playerOf, positionOf, Submarine } from '../../components/submarine.js';
import { defineSystem, emit, resource, store, TICK_SECONDS, type World } from '../../src/ecs/index.js';
import { distance, type ReadonlyVec3 } from '../../src/math/vector.js';
import { oceanPlaces } from '../../src/terrain/ocean-zones.js';
import { isExpedition } from '../actions/finds.js';
import { liquidAt } from '../actions/liquids.js';
import { placeSubmarine } from '../actions/place-submarine.js';

/** Seconds from sound to failed just below the rating and in lava, and from nearly failed back to sound. */
const LASTS = { depth: 12, lava: 3 };
const RECOVERY = 5;
/** Each time this many metres further below the rating, the strain grows by its first rate again. */
const EXCESS_SCALE = 25;
/** Metres above the rating that count as safe. */
const MARGIN = 20;

function isInLava(world: World, [x, y, z]: ReadonlyVec3): boolean {
  return [y, y - HULL_RADIUS].some((height) => liquidAt(world, x, height, z)?.liquid === 'lava');
}

/** The nearest safe point of the way down, which has room to turn and no lava. */
function havenFor(position: ReadonlyVec3, rating: number): ReadonlyVec3 {
  return oceanPlaces.wayDown
    .filter(([, y]) => -y <= rating - MARGIN)
    .reduce((best, each) => (distance(each, position) < distance(best, position) ? each : best), oceanPlaces.reef);
}

function fail(world: World, cause: StrainCause): void {
  const hull = resource(world, HullState);
  const position = positionOf(world);
  placeSubmarine(world, havenFor(position, hull.rating));
  const { pitch, previousPitch } = store(world, Submarine);
  pitch[playerOf(world)] = previousPitch[playerOf(world)] = 0;
  Object.assign(hull, { strain: 0, cause: undefined, failures: hull.failures + 1 });
  emit(world, HullFailed, { cause, position });
}

/** Strains the hull below its rating and in lava. Failure moves the submarine, and changes nothing else. */
export const strainHull = defineSystem({
  name: 'strainHull',
  run(world) {
    const hull = resource(world, HullState);
    if (!isExpedition(world)) return void Object.assign(hull, { strain: 0, cause: undefined });
    const position = positionOf(world);
    const excess = -position[1] - hull.rating;
    hull.cause = isInLava(world, position) ? 'lava' : excess > 0 ? 'depth' : undefined;
    const rate = hull.cause ? (1 + Math.max(0, excess) / EXCESS_SCALE) / LASTS[hull.cause] : -1 / RECOVERY;
    hull.strain = Math.max(0, hull.strain + rate * TICK_SECONDS);
    if (hull.cause && hull.strain >= 1) fail(world, hull.cause);
  },
});
