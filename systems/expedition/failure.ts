import {
  emit,
  entityOf,
  oceanPlaces,
  placeSubmarine,
  positionOf,
  stableId,
  store,
  Transform,
  vec,
  type ReadonlyVec3,
  type World,
} from '../public.js';
import { Outpost } from './base/components.js';
import { HullFailed, HullState, Kit, type FailureCause } from './components.js';
import { cutLine } from './gear/tow-line.js';
import { dropCrate, unload } from './mining/cargo.js';
import { above, nearest } from './places.js';

/** Metres above the rating that count as safe. */
const MARGIN = 20;
/** Metres by which a crate floats clear of lava, and of the depth that the hull bears. */
const CRATE_LIFT = 6;

/** The last outpost that it lay in, or else the nearest, or else the nearest safe point of the way down. */
function havenFor(world: World, player: number): ReadonlyVec3 {
  const position = positionOf(world, player);
  const outpost =
    entityOf(world, store(world, Kit).lastOutpost[player]) ?? nearest(world, Outpost, position)[0]?.entity;
  if (outpost !== undefined) return positionOf(world, outpost);
  return oceanPlaces.wayDown
    .filter(([, y]) => -y <= store(world, HullState).rating[player] - MARGIN)
    .reduce(
      (best, each) => (vec.distance(each, position) < vec.distance(best, position) ? each : best),
      oceanPlaces.reef,
    );
}

/** Ends a dive. The cargo stays behind in a crate that this hull can reach, and nothing else is lost. */
export function failDive(world: World, player: number, cause: FailureCause): void {
  const hull = store(world, HullState);
  const position = positionOf(world, player);
  const rise = Math.max(cause === 'lava' ? CRATE_LIFT : 0, CRATE_LIFT - hull.rating[player] - position[1]);
  dropCrate(world, above(position, rise), unload(world, player), true);
  cutLine(world, player);
  placeSubmarine(world, havenFor(world, player), player);
  store(world, Transform).pitch[player] = hull.strain[player] = hull.shock[player] = 0;
  store(world, Kit).battery[player] = 1;
  hull.cause[player] = undefined;
  hull.failures[player]++;
  emit(world, HullFailed, { entity: stableId(world, player), cause, position });
}
