import {
  defineSystem,
  emit,
  Hull,
  liquidAt,
  positionOf,
  query,
  setVelocity,
  stableId,
  store,
  TICK_SECONDS,
  vec,
  velocityOf,
  type ReadonlyVec3,
  type World,
} from '../public.js';
import { HullState, HullStruck, isExpedition } from './components.js';
import { failDive } from './failure.js';

/** Seconds from sound to failed just below the rating and in lava, and from nearly failed back to sound. */
const LASTS = { depth: 12, lava: 3 };
const RECOVERY = 5;
/** Each time this many metres further below the rating, the strain grows by its first rate again. */
const EXCESS_SCALE = 25;
/** Ticks after a blow before the hull begins to recover. */
const SHOCK_TICKS = 192;
/** Metres a second that a blow would give if it took the whole hull. */
const THROW_SPEED = 40;

function isInLava(world: World, [x, y, z]: ReadonlyVec3, radius: number): boolean {
  return [y, y - radius].some((height) => liquidAt(world, x, height, z)?.liquid === 'lava');
}

/** Strains a hull at once, and throws its submarine along a unit vector. */
export function strikeHull(world: World, player: number, amount: number, direction: ReadonlyVec3): void {
  const hull = store(world, HullState);
  hull.shock[player] = SHOCK_TICKS;
  setVelocity(world, vec.along(velocityOf(world, player), direction, amount * THROW_SPEED), player);
  emit(world, HullStruck, { entity: stableId(world, player), position: positionOf(world, player) });
  if ((hull.strain[player] += amount) >= 1) failDive(world, player, 'creature');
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
  const rate = cause ? (1 + Math.max(0, excess) / EXCESS_SCALE) / LASTS[cause] : hull.shock[entity] ? 0 : -1 / RECOVERY;
  if (hull.shock[entity] > 0) hull.shock[entity]--;
  hull.cause[entity] = cause;
  hull.strain[entity] = Math.max(0, hull.strain[entity] + rate * TICK_SECONDS);
  if (cause && hull.strain[entity] >= 1) failDive(world, entity, cause);
}

/** Strains each hull below its rating and in lava. */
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
