import {
  playersOf,
  positionOf,
  query,
  raycast,
  store,
  Transform,
  vec,
  type Component,
  type ReadonlyVec3,
  type Vec3,
  type World,
} from '../public.js';

export const above = (at: ReadonlyVec3, metres: number): Vec3 => vec.add(at, [0, metres, 0]);

/** For `spawn`. */
export const placedAt = ([x, y, z]: ReadonlyVec3) => [Transform, { x, y, z }] as const;

/** Metres: deeper than the trench. */
const SOUNDING = 1300;

export const seabedAt = (world: World, x: number, z: number, from = -1): Vec3 =>
  raycast(world, [x, from, z], [0, -1, 0], SOUNDING)!.point;

export function isInSight(world: World, from: ReadonlyVec3, to: ReadonlyVec3): boolean {
  const range = vec.distance(from, to);
  return range < 1 || !raycast(world, from, vec.subtract(to, from), range);
}

export interface Sighting {
  readonly entity: number;
  readonly position: Vec3;
  /** Metres. */
  readonly range: number;
}

function byRange(world: World, entities: readonly number[], point: ReadonlyVec3, within: number): Sighting[] {
  const sightings = [];
  for (const entity of entities) {
    const position = positionOf(world, entity);
    const range = vec.distance(position, point);
    if (range <= within) sightings.push({ entity, position, range });
  }
  return sightings.sort((a, b) => a.range - b.range);
}

/** The entities that have a component, nearest to a point first. */
export const nearest = (world: World, component: Component, point: ReadonlyVec3, within = Infinity): Sighting[] =>
  byRange(world, query(world, [store(world, component)]), point, within);

/** The same for the players who are not away. */
export const playersNear = (world: World, point: ReadonlyVec3, within = Infinity): Sighting[] =>
  byRange(world, playersOf(world), point, within);
