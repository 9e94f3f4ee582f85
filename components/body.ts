import {
  attach,
  defineComponent,
  defineEvent,
  defineResource,
  has,
  isDeclared,
  resource,
  valueOf,
  type World,
} from '../src/ecs/index.js';
import { boxAround, type Box } from '../src/math/box.js';
import type { Vec3 } from '../src/math/vector.js';
import type { Shape } from '../src/physics/bodies/shape.js';
import { Sleepers } from '../src/physics/bodies/sleepers.js';
import { volumeSchema, type Volume } from '../src/volumes/volume.js';
import { Transform, Velocity } from './transform.js';

/** What a body's size comes to, kept between ticks. */
export const BodyShape = defineComponent({
  name: 'hadal:bodyShape',
  saved: false,
  fields: { shape: valueOf<Shape>() },
});

/** A rigid body, from `spawnBody`. Its `Transform` is at its centre of mass, and follows its orientation but for roll. */
export const Body = defineComponent({
  name: 'hadal:body',
  fields: {
    /** 0 for a sphere, 1 a capsule, 2 a box and 3 a piece of rock. */
    shape: 'u8',
    /** Metres along its own axes. A capsule lies along y. */
    width: 'f64',
    height: 'f64',
    depth: 'f64',
    /** Kilograms a cubic metre. */
    density: 'f64',
    friction: 'f64',
    bounce: 'f64',
    drag: 'f64',
    /** Its orientation, as a unit quaternion. */
    turnX: 'f64',
    turnY: 'f64',
    turnZ: 'f64',
    turnW: 'f64',
    /** 0xRRGGBB, for the game to draw it in. */
    colour: 'u32',
  },
  defaults: { width: 1, height: 1, depth: 1, density: 2000, friction: 0.6, drag: 1, turnW: 1, colour: 0xc8873f },
  requires: [Transform, Velocity, BodyShape],
});

/** The shape and materials of a body that is a piece of rock. It must not be changed. */
export const RockPiece = defineComponent({
  name: 'hadal:rockPiece',
  fields: { volume: valueOf<Volume>(volumeSchema) },
});

/** A body that is being simulated. One without it is asleep, and is still. */
export const Awake = defineComponent({
  name: 'hadal:awake',
  fields: {
    /** Radians a second, about the world's axes. */
    spinX: 'f64',
    spinY: 'f64',
    spinZ: 'f64',
    /** Newtons and newton metres, gathered for its next step. */
    forceX: 'f64',
    forceY: 'f64',
    forceZ: 'f64',
    torqueX: 'f64',
    torqueY: 'f64',
    torqueZ: 'f64',
    /** Ticks for which it has hardly moved, and how far it has gone in them. */
    stillFor: 'f64',
    creepX: 'f64',
    creepY: 'f64',
    creepZ: 'f64',
  },
});

/** A line that keeps two things within a length of each other. It goes when either does. */
export const Tether = defineComponent({
  name: 'hadal:tether',
  fields: {
    /** Stable ids, of bodies or hulls. `to` is 0 for a fixed point. */
    from: 'f64',
    to: 'f64',
    /** Metres. */
    length: 'f64',
    /** Where it is tied, in each body's own frame; or the fixed point. */
    fromX: 'f64',
    fromY: 'f64',
    fromZ: 'f64',
    toX: 'f64',
    toY: 'f64',
    toZ: 'f64',
  },
});

/** The payload of `BodyStruck`. Two bodies that meet give one between them. */
export interface Contact {
  /** Stable ids. `other` is of a body or a hull, and is absent for the rock. */
  readonly entity: number;
  readonly other?: number;
  readonly point: Vec3;
  /** Unit length, from the other toward `entity`. */
  readonly normal: Vec3;
  /** Metres a second at which they met. */
  readonly speed: number;
}

/** A body struck something, at 0.5 m/s or more. There is one event for the two. */
export const BodyStruck = defineEvent<Contact>({ name: 'hadal:bodyStruck' });

export const SleepingBodies = defineResource({
  name: 'hadal:sleepingBodies',
  saved: false,
  create: () => new Sleepers(),
});

/** Wakes a body and those that it may hold up. Call it before writing to a sleeping one's components. Anything else is left as it is. */
export function wakeBody(world: World, entity: number): void {
  if (!isDeclared(world, Body) || !has(world, entity, Body)) return;
  const sleepers = resource(world, SleepingBodies);
  const sleeper = sleepers.remove(entity);
  attach(world, entity, Awake, { stillFor: 0, creepX: 0, creepY: 0, creepZ: 0 });
  if (sleeper) wakeBodiesIn(world, boxAround([sleeper.x, sleeper.y, sleeper.z], sleeper.reach));
}

/** Those that they touch wake in turn, in their first step. */
export function wakeBodiesIn(world: World, box: Box): void {
  const sleepers = resource(world, SleepingBodies);
  for (const { entity } of sleepers.within(box)) {
    sleepers.remove(entity);
    attach(world, entity, Awake);
  }
}
