// Transform and Velocity as vectors. Without an entity, each means that of `playerOf`.
import { attach, has, store, type Component, type World } from '../src/ecs/index.js';
import { cos, sin } from '../src/math/trigonometry.js';
import type { ReadonlyVec3, Vec3 } from '../src/math/vector.js';
import { InputError } from '../src/validation/parse.js';
import { wakeBody } from './body.js';
import { playerOf } from './player.js';
import { Transform, Velocity } from './transform.js';

function transformOf(world: World, entity: number) {
  if (!has(world, entity, Transform)) throw new InputError(`entity ${entity} has no Transform`);
  return store(world, Transform);
}

/** A copy of an entity's place, in metres. Without an entity, that of `playerOf(world)`. */
export function positionOf(world: World, entity = playerOf(world)): Vec3 {
  const { x, y, z } = transformOf(world, entity);
  return [x[entity], y[entity], z[entity]];
}

/** The unit vector along the nose. */
export function headingOf(world: World, entity = playerOf(world)): Vec3 {
  const { yaw, pitch } = transformOf(world, entity);
  const level = cos(pitch[entity]);
  return [sin(yaw[entity]) * level, sin(pitch[entity]), -cos(yaw[entity]) * level];
}

/** An entity without a `Velocity` is at rest. */
export function velocityOf(world: World, entity = playerOf(world)): Vec3 {
  const { x, y, z } = store(world, Velocity);
  return has(world, entity, Velocity) ? [x[entity], y[entity], z[entity]] : [0, 0, 0];
}

function setVector(world: World, entity: number, component: typeof Transform | typeof Velocity, vector: ReadonlyVec3) {
  wakeBody(world, entity);
  if (!has(world, entity, component)) attach(world, entity, component as Component);
  const { x, y, z } = store(world, component as typeof Velocity);
  x[entity] = vector[0];
  y[entity] = vector[1];
  z[entity] = vector[2];
}

/** Moves an entity at once, without regard to rock. For a tick system; from outside, send `Teleport`. */
export const setPosition = (world: World, position: ReadonlyVec3, entity = playerOf(world)): void =>
  setVector(world, entity, Transform, position);

/** In metres a second. It attaches a `Velocity` if the entity has none, and wakes a body. */
export const setVelocity = (world: World, velocity: ReadonlyVec3, entity = playerOf(world)): void =>
  setVector(world, entity, Velocity, velocity);
