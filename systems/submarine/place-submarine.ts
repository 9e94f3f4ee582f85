import * as z from 'zod/mini';
import { playerOf } from '../../components/player.js';
import { requirePlugin } from '../../components/plugin.js';
import { positionOf, setPosition, setVelocity } from '../../components/pose.js';
import { Drill, Hull, HullCollider, Submarine } from '../../components/submarine.js';
import { Ground } from '../../components/terrain.js';
import { Transform } from '../../components/transform.js';
import { attach, resource, spawn, store, type World } from '../../src/ecs/index.js';
import { hardEdit } from '../../src/edits/edit.js';
import type { ReadonlyVec3 } from '../../src/math/vector.js';
import { findOpenWater } from '../../src/physics/open-water.js';
import { SphereCollider } from '../../src/physics/sphere-collider.js';
import { position, withDefault } from '../../src/validation/fields.js';
import { parse, refuse } from '../../src/validation/parse.js';
import { applyEdit } from '../edits/apply-edit.js';
import { checkHull } from '../physics/check-hull.js';

/** Metres that a hull is moved, at most, to get it out of rock. */
const RESCUE_DISTANCE = 64;
/** Metres by which a hole made for a hull is wider than it. */
export const POCKET_MARGIN = 1;
/** Metres. */
const [MIN_RADIUS, MAX_RADIUS] = [0.6, 16];

export function colliderOf(world: World, entity: number): SphereCollider {
  const { collider } = store(world, HullCollider);
  const radius = store(world, Hull).radius[entity];
  if (collider[entity]?.radius === radius) return collider[entity];
  if (!(radius >= MIN_RADIUS && radius <= MAX_RADIUS)) {
    refuse('hull', 'radius', radius, `a number from ${MIN_RADIUS} to ${MAX_RADIUS}`);
  }
  return (collider[entity] = new SphereCollider(resource(world, Ground), radius));
}

/**
 * Stops a hull in the open water nearest to the first of these places that has any near it. Failing all, it hollows
 * out the first; or, if the edit log is full, leaves the hull where it is.
 */
function placeNear(world: World, entity: number, places: readonly ReadonlyVec3[]): void {
  const collider = colliderOf(world, entity);
  let found: ReadonlyVec3 | undefined;
  for (const place of places) found ??= findOpenWater(resource(world, Ground), collider, place, RESCUE_DISTANCE);
  if (!found && !applyEdit(world, hardEdit('carve', places[0], places[0], collider.radius + POCKET_MARGIN))) return;
  setPosition(world, found ?? places[0], entity);
  setVelocity(world, [0, 0, 0], entity);
}

/** Stops a submarine there, or in the nearest open water. */
export const placeSubmarine = (world: World, place: ReadonlyVec3, entity = playerOf(world)): void =>
  placeNear(world, entity, [place]);

/** Does nothing unless the hull is in rock. */
export function freeHull(world: World, entity: number, ...otherPlaces: ReadonlyVec3[]): void {
  checkHull(world, entity);
  const place = positionOf(world, entity);
  if (!colliderOf(world, entity).fits(place)) placeNear(world, entity, [place, ...otherPlaces]);
}

/** Makes an entity that has a place into a submarine with a drill. */
export function fitSubmarine(world: World, entity: number): void {
  attach(world, entity, Submarine);
  attach(world, entity, Drill);
  placeSubmarine(world, positionOf(world, entity), entity);
}

const spawnSchema = z.strictObject({ at: position, yaw: withDefault(z.number(), 0) });

/** Makes a submarine that is no player's, in the open water nearest to `at`. A system pilots it by its `Controls`. */
export function spawnSubmarine(world: World, request: { at: ReadonlyVec3; yaw?: number }): number {
  requirePlugin(world, 'submarine', 'spawnSubmarine');
  const { at, yaw } = parse('spawnSubmarine', spawnSchema, request);
  const [x, y, z] = at;
  const entity = spawn(world, [Transform, { x, y, z, yaw }]);
  fitSubmarine(world, entity);
  return entity;
}
