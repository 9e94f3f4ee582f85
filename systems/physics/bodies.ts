// What a system can do with a body. Units are metres, seconds, radians, kilograms and newtons.
import * as z from 'zod/mini';
import { Awake, Body, RockPiece, Tether, wakeBody } from '../../components/body.js';
import { positionOf, setVelocity, velocityOf } from '../../components/pose.js';
import { Hull } from '../../components/submarine.js';
import { Transform } from '../../components/transform.js';
import { attach, has, isDeclared, spawn, stableId, store, type World } from '../../src/ecs/index.js';
import { middleOf } from '../../src/math/box.js';
import { anglesOf, quaternionOf } from '../../src/math/quaternion.js';
import { axesOf } from '../../src/math/rotation.js';
import {
  add,
  along,
  cross,
  distance,
  dot,
  length,
  perAxis,
  scale,
  subtract,
  type ReadonlyVec3,
  type Vec3,
} from '../../src/math/vector.js';
import { MAX_SPEED } from '../../src/physics/bodies/solver.js';
import type { Rigid } from '../../src/physics/bodies/rigid.js';
import type { RockShape } from '../../src/physics/bodies/rock-shape.js';
import { numberIn, position, triple } from '../../src/validation/fields.js';
import { InputError, parse } from '../../src/validation/parse.js';
import type { Volume } from '../../src/volumes/volume.js';
import { bodyStateOf } from './body-state.js';
import { rotation as rotationSchema, spin as spinSchema } from './spawn-body.js';

function checkBody(world: World, place: string, entity: number): void {
  if (!has(world, entity, Body)) throw new InputError(`${place}: entity ${entity} has no Body`);
}

/** False for a body that has slept since it came to rest, and for whatever is no body. */
export const isAwake = (world: World, entity: number): boolean => has(world, entity, Awake);

/** A copy of a body as the solver sees it. */
export function rigidOf(world: World, place: string, entity: number): Rigid {
  checkBody(world, place, entity);
  return bodyStateOf(world).read(entity, isAwake(world, entity));
}

/** In kilograms. */
export const massOf = (world: World, entity: number): number => 1 / rigidOf(world, 'massOf', entity).inverseMass;

/** Yaw, pitch and roll. */
export function rotationOf(world: World, entity: number): Vec3 {
  const { turnX, turnY, turnZ, turnW } = rigidOf(world, 'rotationOf', entity);
  return anglesOf([turnX, turnY, turnZ, turnW]);
}

/** Turns a body at once to a yaw, pitch and roll in radians, and wakes it. */
export function setRotation(world: World, rotation: ReadonlyVec3, entity: number): void {
  checkBody(world, 'setRotation', entity);
  const [turnX, turnY, turnZ, turnW] = quaternionOf(parse('setRotation', rotationSchema, rotation));
  wakeBody(world, entity);
  attach(world, entity, Body, { turnX, turnY, turnZ, turnW });
  attach(world, entity, Transform, { yaw: rotation[0], pitch: rotation[1] });
}

/** Radians a second, about the world's axes. */
export function spinOf(world: World, entity: number): Vec3 {
  const { motion } = rigidOf(world, 'spinOf', entity);
  return [motion[3], motion[4], motion[5]];
}

/** In radians a second about the world's axes. It wakes the body. */
export function setSpin(world: World, spin: ReadonlyVec3, entity: number): void {
  checkBody(world, 'setSpin', entity);
  const [spinX, spinY, spinZ] = parse('setSpin', spinSchema, spin);
  wakeBody(world, entity);
  attach(world, entity, Awake, { spinX, spinY, spinZ });
}

const push = triple(numberIn(-1e15, 1e15));
const pushSchemas = {
  applyForce: z.object({ force: push, at: z.optional(position) }),
  applyImpulse: z.object({ impulse: push, at: z.optional(position) }),
};

const momentOf = (world: World, entity: number, push: ReadonlyVec3, at: ReadonlyVec3 | undefined): Vec3 =>
  at ? cross(subtract(at, positionOf(world, entity)), push) : [0, 0, 0];

/** Pushes a body throughout its next step, at a point of the world or else at its centre. */
export function applyForce(world: World, entity: number, force: ReadonlyVec3, at?: ReadonlyVec3): void {
  checkBody(world, 'applyForce', entity);
  parse('applyForce', pushSchemas.applyForce, { force, at });
  wakeBody(world, entity);
  const { forceX, forceY, forceZ, torqueX, torqueY, torqueZ } = store(world, Awake);
  const parts = [...force, ...momentOf(world, entity, force, at)];
  [forceX, forceY, forceZ, torqueX, torqueY, torqueZ].forEach((column, n) => (column[entity] += parts[n]));
}

/** Changes a body's motion at once, by newton seconds at a point of the world or else at its centre. */
export function applyImpulse(world: World, entity: number, impulse: ReadonlyVec3, at?: ReadonlyVec3): void {
  const rigid = rigidOf(world, 'applyImpulse', entity);
  parse('applyImpulse', pushSchemas.applyImpulse, { impulse, at });
  const velocity = along(velocityOf(world, entity), impulse, rigid.inverseMass);
  setVelocity(world, scale(velocity, Math.min(1, MAX_SPEED / length(velocity))), entity);
  rigid.addTurning(...momentOf(world, entity, impulse, at), rigid.motion, 3);
  attach(world, entity, Awake, { spinX: rigid.motion[3], spinY: rigid.motion[4], spinZ: rigid.motion[5] });
}

const tetherOptions = z.strictObject({
  /** By default, as far as the two are apart now. */
  length: z.optional(numberIn(0, 4096)),
  /** Where it is tied to each body, as points of the world. By default, and on a hull, at the centre. */
  from: z.optional(position),
  to: z.optional(position),
});

/** By default a tether joins the two centres, and is as long as they are apart. */
export type TetherOptions = z.input<typeof tetherOptions>;

/** Where a line is tied to a thing: in the world, and in its own frame. */
function knotOn(
  world: World,
  thing: number | ReadonlyVec3,
  at: ReadonlyVec3 | undefined,
): [ReadonlyVec3, ReadonlyVec3] {
  if (typeof thing !== 'number') return [parse('tether', position, thing), thing];
  const center = positionOf(world, thing);
  if (!has(world, thing, Body) && isDeclared(world, Hull) && has(world, thing, Hull)) return [center, [0, 0, 0]];
  checkBody(world, 'tether', thing);
  const axes = axesOf(rotationOf(world, thing));
  return [at ?? center, perAxis((axis) => dot(subtract(at ?? center, center), axes[axis]))];
}

/** Ties a body or a submarine to another, or to a fixed point. Gives the line's entity; despawn that to cut it. */
export function tether(world: World, from: number, to: number | ReadonlyVec3, options: TetherOptions = {}): number {
  const given = parse('tether', tetherOptions, options);
  if (from === to) throw new InputError(`tether: both ends are entity ${from}; expected two things`);
  const [[start, [fromX, fromY, fromZ]], [end, [toX, toY, toZ]]] = [
    knotOn(world, from, given.from),
    knotOn(world, to, given.to),
  ];
  const ids = { from: stableId(world, from), to: typeof to === 'number' ? stableId(world, to) : 0 };
  for (const thing of [from, to]) if (typeof thing === 'number') wakeBody(world, thing);
  return spawn(world, [
    Tether,
    { ...ids, length: given.length ?? distance(start, end), fromX, fromY, fromZ, toX, toY, toZ },
  ]);
}

/** What a `stamp` edit needs to put a piece of rock into the terrain just where its body lies. */
export function stampOf(world: World, entity: number): { volume: Volume; center: Vec3; rotation: Vec3 } {
  const rigid = rigidOf(world, 'stampOf', entity);
  if (!has(world, entity, RockPiece)) throw new InputError(`stampOf: entity ${entity} is not a piece of rock`);
  const [volume, offset] = [store(world, RockPiece).volume[entity]!, new Float64Array(3)];
  rigid.turnOut(...subtract(middleOf(volume.bounds), (rigid.shape as RockShape).center), offset);
  return {
    volume,
    center: add(positionOf(world, entity), [offset[0], offset[1], offset[2]]),
    rotation: rotationOf(world, entity),
  };
}
