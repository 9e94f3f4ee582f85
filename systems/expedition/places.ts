import {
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

/** The entities that have a component, nearest to a point first. */
export function nearest(world: World, component: Component, point: ReadonlyVec3, within = Infinity): Sighting[] {
  return query(world, [store(world, component)])
    .map((entity) => {
      const position = positionOf(world, entity);
      return { entity, position, range: vec.distance(position, point) };
    })
    .filter(({ range }) => range <= within)
    .sort((a, b) => a.range - b.range);
}
