import * as z from 'zod/mini';
import { Body } from '../../components/body.js';
import { PathEnded, PathFollower, pathSchema } from '../../components/paths.js';
import { requirePlugin } from '../../components/plugin.js';
import { positionOf, setPosition, setVelocity, velocityOf } from '../../components/pose.js';
import { Hull } from '../../components/submarine.js';
import { Ground } from '../../components/terrain.js';
import { Transform } from '../../components/transform.js';
import {
  attach,
  defineSystem,
  detach,
  emit,
  has,
  isDeclared,
  query,
  resource,
  stableId,
  store,
  TICK_SECONDS,
  TICKS_PER_SECOND,
  type World,
} from '../../src/ecs/index.js';
import { atan2, wrapAngle } from '../../src/math/trigonometry.js';
import {
  along,
  clamp,
  distance,
  dot,
  length,
  normalize,
  scale,
  subtract,
  type ReadonlyVec3,
  type Vec3,
} from '../../src/math/vector.js';
import { findEntry } from '../../src/physics/raycast.js';
import { numberIn, positiveUpTo, withDefault } from '../../src/validation/fields.js';
import { parse } from '../../src/validation/parse.js';

/** Metres from a point within which a body has reached it. */
const NEAR = 0.2;
/** Metres along its run that a body aims ahead, which draws it back when it has strayed. */
const LOOK_AHEAD = 1;
/** The share of the acceleration that braking counts on, leaving the rest for weight and turning. */
const BRAKING = 0.4;
/** A follower that comes no nearer by this many metres, in this many ticks, is blocked. A very slow one is allowed less. */
const [PROGRESS, PATIENCE] = [0.05, 3 * TICKS_PER_SECOND];
/** Radians a second. */
const TURN_RATE = 5;

const optionsSchema = z.strictObject({
  /** Metres a second, and a second squared. */
  speed: withDefault(positiveUpTo(100), 4),
  acceleration: withDefault(positiveUpTo(1000), 20),
  /** Metres short of rock in its way at which it stops. At most the radius that the path was found for. */
  radius: withDefault(numberIn(0, 16), 0),
});
const pathField = z.object({ path: pathSchema });

/** How fast an entity follows a path, and how near to rock it may come. */
export type FollowOptions = z.input<typeof optionsSchema>;

/** Sends an entity along a path from where it is, in place of any that it was following. */
export function followPath(
  world: World,
  entity: number,
  path: readonly ReadonlyVec3[],
  options: FollowOptions = {},
): void {
  requirePlugin(world, 'steering', 'followPath');
  const fields = { ...parse('followPath', pathField, { path }), ...parse('followPath', optionsSchema, options) };
  attach(world, entity, PathFollower, { ...fields, path: [positionOf(world, entity), ...fields.path], next: 0 });
}

/** The most speed from which it can still slow for each turn ahead, and stop at the end. */
function safeSpeed(
  path: readonly ReadonlyVec3[],
  next: number,
  here: ReadonlyVec3,
  top: number,
  braking: number,
): number {
  let speed = top;
  for (let n = next, run = distance(here, path[n]); 2 * braking * run < speed * speed; n++) {
    if (n === path.length - 1) return Math.sqrt(2 * braking * run);
    const [before, after] = [subtract(path[n], path[n - 1]), subtract(path[n + 1], path[n])];
    const lengths = length(before) * length(after);
    const bend = lengths > 0 ? 1 - dot(before, after) / lengths : 0;
    // Slow enough to lose its sideways speed within NEAR of the run.
    if (bend > 1e-6) speed = Math.min(speed, Math.sqrt(braking * (2 * run + NEAR / bend)));
    run += length(after);
  }
  return speed;
}

/** Where a body makes for: a little further along its run than it has come. */
function aimOn(from: ReadonlyVec3, to: ReadonlyVec3, here: ReadonlyVec3): ReadonlyVec3 {
  const span = distance(from, to);
  if (span <= LOOK_AHEAD) return to;
  const way = normalize(subtract(to, from));
  return along(from, way, clamp(dot(subtract(here, from), way) + LOOK_AHEAD, 0, span));
}

function turnToward(world: World, entity: number, [x, y, z]: Vec3): void {
  const { yaw, pitch } = store(world, Transform);
  const [level, most] = [length([x, 0, z]), TURN_RATE * TICK_SECONDS];
  if (level > 1e-6) yaw[entity] = wrapAngle(yaw[entity] + clamp(wrapAngle(atan2(x, -z) - yaw[entity]), -most, most));
  pitch[entity] += clamp(atan2(y, level) - pitch[entity], -most, most);
}

/** Notes its progress toward the point at `next`. */
function hasStalled(world: World, entity: number, next: number, left: number): boolean {
  const follower = store(world, PathFollower);
  const enough = PROGRESS * Math.min(1, follower.speed[entity], follower.acceleration[entity]);
  if (next === follower.next[entity] && left > follower.nearest[entity] - enough)
    return ++follower.stalledFor[entity] > PATIENCE;
  attach(world, entity, PathFollower, { next, nearest: left, stalledFor: 0 });
  return false;
}

/** Gives how the path ended, if it did. */
function follow(world: World, entity: number): 'arrived' | 'blocked' | undefined {
  const follower = store(world, PathFollower);
  const [path, acceleration] = [follower.path[entity]!, follower.acceleration[entity]];
  const isMovedByOthers = [Body, Hull].some(
    (component) => isDeclared(world, component) && has(world, entity, component),
  );
  const [here, velocity] = [positionOf(world, entity), velocityOf(world, entity)];
  let next = follower.next[entity];
  while (next < path.length && (next === 0 || distance(here, path[next]) <= (isMovedByOthers ? NEAR : 1e-6))) next++;
  if (next === path.length) return 'arrived';
  if (hasStalled(world, entity, next, distance(here, path[next]))) return 'blocked';

  const aim = isMovedByOthers ? aimOn(path[next - 1], path[next], here) : path[next];
  const [way, left] = [normalize(subtract(aim, here)), distance(here, aim)];
  const speed = safeSpeed(path, next, here, follower.speed[entity], BRAKING * acceleration);
  const step = Math.min(left, Math.min(speed, length(velocity) + acceleration * TICK_SECONDS) * TICK_SECONDS);
  // A body is kept off the rock by its own size, so it looks as far as it aims.
  const reach = isMovedByOthers ? Math.max(left, follower.radius[entity]) : step + 0.99 * follower.radius[entity];
  if (findEntry(resource(world, Ground), ...here, ...way, reach) < Infinity) return 'blocked';

  if (isMovedByOthers) {
    const change = subtract(scale(way, speed), velocity);
    setVelocity(world, along(velocity, change, Math.min(1, (acceleration * TICK_SECONDS) / length(change))), entity);
  } else {
    setPosition(world, along(here, way, step), entity);
    // Its speed carries over a point at which the step is cut short.
    setVelocity(world, scale(way, Math.min(speed, length(velocity) + acceleration * TICK_SECONDS)), entity);
    turnToward(world, entity, way);
  }
  return undefined;
}

/** Steers bodies and hulls by their velocity. Anything else it moves itself, exactly along the runs. */
export const followPaths = defineSystem({
  name: 'hadal:followPaths',
  run(world) {
    for (const entity of query(world, [store(world, PathFollower)])) {
      const outcome = follow(world, entity);
      if (!outcome) continue;
      setVelocity(world, [0, 0, 0], entity);
      detach(world, entity, PathFollower);
      emit(world, PathEnded, { entity: stableId(world, entity), outcome });
    }
  },
});
