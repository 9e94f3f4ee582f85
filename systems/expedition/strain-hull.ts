import {
  defineSystem,
  emit,
  Hull,
  liquidAt,
  oceanPlaces,
  placeSubmarine,
  positionOf,
  query,
  stableId,
  store,
  TICK_SECONDS,
  Transform,
  vec,
  type ReadonlyVec3,
  type World,
} from '../public.js';
import { HullFailed, HullState, type StrainCause } from './components.js';
import { isExpedition } from './finds.js';

/** Seconds from sound to failed just below the rating and in lava, and from nearly failed back to sound. */
const LASTS = { depth: 12, lava: 3 };
const RECOVERY = 5;
/** Each time this many metres further below the rating, the strain grows by its first rate again. */
const EXCESS_SCALE = 25;
/** Metres above the rating that count as safe. */
const MARGIN = 20;

function isInLava(world: World, [x, y, z]: ReadonlyVec3, radius: number): boolean {
  return [y, y - radius].some((height) => liquidAt(world, x, height, z)?.liquid === 'lava');
}

/** The nearest safe point of the way down, which has room to turn and no lava. */
function havenFor(position: ReadonlyVec3, rating: number): ReadonlyVec3 {
  return oceanPlaces.wayDown
    .filter(([, y]) => -y <= rating - MARGIN)
    .reduce(
      (best, each) => (vec.distance(each, position) < vec.distance(best, position) ? each : best),
      oceanPlaces.reef,
    );
}

function fail(world: World, entity: number, cause: StrainCause): void {
  const hull = store(world, HullState);
  const position = positionOf(world, entity);
  placeSubmarine(world, havenFor(position, hull.rating[entity]), entity);
  store(world, Transform).pitch[entity] = hull.strain[entity] = 0;
  hull.cause[entity] = undefined;
  hull.failures[entity]++;
  emit(world, HullFailed, { entity: stableId(world, entity), cause, position });
}

function strain(world: World, entity: number): void {
  const hull = store(world, HullState);
  const position = positionOf(world, entity);
  const excess = -position[1] - hull.rating[entity];
  const cause = isInLava(world, position, store(world, Hull).radius[entity])
    ? 'lava'
    : excess > 0
      ? 'depth'
      : undefined;
  const rate = cause ? (1 + Math.max(0, excess) / EXCESS_SCALE) / LASTS[cause] : -1 / RECOVERY;
  hull.cause[entity] = cause;
  hull.strain[entity] = Math.max(0, hull.strain[entity] + rate * TICK_SECONDS);
  if (cause && hull.strain[entity] >= 1) fail(world, entity, cause);
}

/** Strains each hull below its rating and in lava. Failure moves the submarine, and changes nothing else. */
export const strainHull = defineSystem({
  name: 'strainHull',
  run(world) {
    const hull = store(world, HullState);
    for (const entity of query(world, [hull, store(world, Hull)])) {
      if (isExpedition(world)) strain(world, entity);
      else [hull.strain[entity], hull.cause[entity]] = [0, undefined];
    }
  },
});
