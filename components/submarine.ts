import {
  defineComponent,
  defineEvent,
  defineResource,
  entityOf,
  resource,
  store,
  type World,
} from '../src/ecs/index.js';
import { cos, sin } from '../src/math/trigonometry.js';
import type { ReadonlyVec3, Vec3 } from '../src/math/vector.js';
import { Hull } from '../src/physics/hull.js';
import { Ground } from './terrain.js';

/** Metres. To the rock, the submarine is a sphere. */
export const HULL_RADIUS = 1.6;
/** Metres a second. */
export const TOP_SPEED = 14.5;

/** Metres, seconds and radians. Yaw 0 faces -z; +yaw turns right, +pitch climbs. `previous` is a tick ago. */
export const Submarine = defineComponent({
  name: 'submarine',
  fields: {
    x: 'f64',
    y: 'f64',
    z: 'f64',
    velocityX: 'f64',
    velocityY: 'f64',
    velocityZ: 'f64',
    yaw: 'f64',
    pitch: 'f64',
    yawRate: 'f64',
    pitchRate: 'f64',
    previousX: 'f64',
    previousY: 'f64',
    previousZ: 'f64',
    previousYaw: 'f64',
    previousPitch: 'f64',
    /** 1 in water, near 0 in air: how much grip the propeller and fins have. */
    immersion: 'f64',
  },
  defaults: { immersion: 1 },
});

/** What the pilot is holding: axes from -1 to 1, buttons 0 or 1. */
export const Controls = defineComponent({
  name: 'controls',
  fields: { throttle: 'f64', yaw: 'f64', pitch: 'f64', lift: 'f64', drill: 'u8', deposit: 'u8' },
});

export const Drill = defineComponent({
  name: 'drill',
  fields: {
    /** Of the tunnel, in metres. */
    radius: 'f64',
    /** Ticks until it can cut or deposit again. */
    cooldown: 'u8',
    /** Whether its last bite met rock. */
    cutting: 'u8',
    /** The stroke that this press of the button is making, or 0. */
    stroke: 'u32',
  },
  defaults: { radius: 3 },
});

/** On the submarine from its first `edit` command: the stroke that the latest one was part of. */
export const LatestEdit = defineComponent({ name: 'latestEdit', fields: { stroke: 'u32' } });

/** The stable id of the player's submarine. */
export const Player = defineResource({ name: 'player', create: () => ({ id: 0 }) });

export const PlayerHull = defineResource({
  name: 'playerHull',
  saved: false,
  create: (world) => new Hull(resource(world, Ground), HULL_RADIUS),
});

/** The submarine struck rock, losing `speed` metres a second. */
export const Collided = defineEvent<{ point: Vec3; normal: Vec3; speed: number }>({ name: 'collision' });

export function playerOf(world: World): number {
  const entity = entityOf(world, resource(world, Player).id);
  if (entity === undefined) throw new Error("the player's submarine has been removed");
  return entity;
}

export function positionOf(world: World, entity = playerOf(world)): Vec3 {
  const { x, y, z } = store(world, Submarine);
  return [x[entity], y[entity], z[entity]];
}

export function velocityOf(world: World, entity = playerOf(world)): Vec3 {
  const { velocityX, velocityY, velocityZ } = store(world, Submarine);
  return [velocityX[entity], velocityY[entity], velocityZ[entity]];
}

/** The unit vector along the nose. */
export function headingOf(world: World, entity = playerOf(world)): Vec3 {
  const { yaw, pitch } = store(world, Submarine);
  const level = cos(pitch[entity]);
  return [sin(yaw[entity]) * level, sin(pitch[entity]), -cos(yaw[entity]) * level];
}

export function setPosition(world: World, position: ReadonlyVec3, entity = playerOf(world)): void {
  const { x, y, z } = store(world, Submarine);
  [x[entity], y[entity], z[entity]] = position;
}

export function setVelocity(world: World, velocity: ReadonlyVec3, entity = playerOf(world)): void {
  const { velocityX, velocityY, velocityZ } = store(world, Submarine);
  [velocityX[entity], velocityY[entity], velocityZ[entity]] = velocity;
}
