// What creatures notice: light, sonar and noise. Distances are in metres.
import {
  Drill,
  events,
  headingOf,
  Pinged,
  store,
  vec,
  type ReadonlyVec3,
  type Vec3,
  type World,
} from '../../public.js';
import { Blasted, Kit } from '../components.js';
import { isInSight, playersNear, type Sighting } from '../places.js';

/** The nearest submarine whose lamps can be seen from a point. */
export const lightSeenFrom = (world: World, point: ReadonlyVec3, within: number): Sighting | undefined =>
  playersNear(world, point, within).find(
    ({ entity, position }) => !store(world, Kit).isDark[entity] && isInSight(world, point, position),
  );

/** Whether a point is within about 45° of where a submarine's nose points. */
export const isAhead = (world: World, { entity, position, range }: Sighting, point: ReadonlyVec3): boolean =>
  vec.dot(headingOf(world, entity), vec.subtract(point, position)) >= 0.7 * range;

export const pingHeardAt = (world: World, point: ReadonlyVec3, within: number): Vec3 | undefined =>
  events(world, Pinged).find(({ origin }) => vec.distance(origin, point) <= within)?.origin;

export const drillHeardAt = (world: World, point: ReadonlyVec3, within: number): Vec3 | undefined =>
  playersNear(world, point, within).find(({ entity }) => store(world, Drill).cutting[entity])?.position;

export const blastHeardAt = (world: World, point: ReadonlyVec3, within: number): Vec3 | undefined =>
  events(world, Blasted).find(({ position }) => vec.distance(position, point) <= within)?.position;
