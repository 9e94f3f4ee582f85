import {
  atan2,
  densityAt,
  positionOf,
  raycast,
  setPosition,
  setVelocity,
  spawn,
  store,
  TICK_SECONDS,
  TICKS_PER_SECOND,
  Transform,
  vec,
  velocityOf,
  type ReadonlyVec3,
  type Vec3,
  type World,
} from '../../public.js';
import { between } from '../chance.js';
import { isInSight, nearest, placedAt, type Sighting } from '../places.js';
import { Creature, type Mood, type SpeciesName } from './components.js';

/** Metres that a creature keeps under the surface. */
const CEILING = -3;

export function addCreature(world: World, species: SpeciesName, [x, y, z]: Vec3): void {
  const home: Vec3 = [x, Math.min(y, CEILING - 2), z];
  spawn(world, [Creature, { species, mood: 'calm', home, route: [] }], placedAt(home));
}

/** Those of a species, nearest to a point first. */
export const creaturesNear = (world: World, species: SpeciesName, point: ReadonlyVec3, within?: number): Sighting[] =>
  nearest(world, Creature, point, within).filter(({ entity }) => store(world, Creature).species[entity] === species);

export function setMood(world: World, entity: number, mood: Mood, seconds = 0): void {
  const creature = store(world, Creature);
  creature.mood[entity] = mood;
  creature.moodTicks[entity] = seconds * TICKS_PER_SECOND;
}

/**
 * Turns a creature toward a point and moves it a tick's worth, sliding along rock. `agility` is the share of the gap to the wanted
 * velocity that closes in a second.
 */
export function swimToward(world: World, entity: number, target: ReadonlyVec3, speed: number, agility = 3): void {
  const position = positionOf(world, entity);
  const offset = vec.subtract(target, position);
  const wanted = vec.scale(offset, Math.min(agility, speed / (vec.length(offset) || 1)));
  let velocity = velocityOf(world, entity);
  velocity = vec.along(velocity, vec.subtract(wanted, velocity), agility * TICK_SECONDS);
  if (vec.length(velocity) < 0.01) return setVelocity(world, [0, 0, 0], entity);
  // One that has been buried may swim out.
  const hit = densityAt(world, ...position) < 0 && raycast(world, position, velocity, 1);
  if (hit) velocity = vec.along(velocity, hit.normal, -Math.min(0, vec.dot(velocity, hit.normal)));
  const next = vec.along(position, velocity, TICK_SECONDS);
  if (next[1] < CEILING && !(hit && densityAt(world, ...next) >= 0)) setPosition(world, next, entity);
  setVelocity(world, velocity, entity);
  const [x, y, z] = velocity;
  if (vec.length(velocity) < 0.3) return;
  store(world, Transform).yaw[entity] = atan2(x, -z);
  store(world, Transform).pitch[entity] = atan2(y, vec.length([x, 0, z]));
}

/** Swims along its route, and gives whether any of that is left. */
export function followRoute(world: World, entity: number, speed: number, agility?: number): boolean {
  const route = store(world, Creature).route[entity]!;
  const position = positionOf(world, entity);
  if (route.length > 0 && vec.distance(route[0], position) < 1) route.shift();
  swimToward(world, entity, route[0] ?? position, speed, agility);
  return route.length > 0;
}

/** Drifts from one open place to another, within so many metres of home. */
export function wander(world: World, entity: number, reach: number, speed: number): void {
  const { home, route } = store(world, Creature);
  if (followRoute(world, entity, speed, 1) && world.tick % (8 * TICKS_PER_SECOND) !== 0) return;
  const place = vec.perAxis((axis) => home[entity]![axis] + between(world, -reach, reach) * (axis === 1 ? 0.25 : 1));
  const position = positionOf(world, entity);
  route[entity] = [isInSight(world, position, place) ? place : home[entity]!];
}

export function fleeFrom(world: World, entity: number, threat: ReadonlyVec3, metres: number): void {
  const position = positionOf(world, entity);
  const [x, , z] = vec.subtract(position, threat);
  store(world, Creature).route[entity] = [vec.along(position, vec.normalize([x, 0.5, z]), metres)];
}
