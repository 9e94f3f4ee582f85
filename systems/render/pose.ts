import { Predicted } from '../../components/predicted.js';
import { findPlayer } from '../../components/player.js';
import { positionOf, velocityOf } from '../../components/pose.js';
import { Transform } from '../../components/transform.js';
import { resource, stableId, store, TICK_SECONDS, type World } from '../../src/ecs/index.js';
import { along, distance, length, subtract, type Vec3 } from '../../src/math/vector.js';
import { eyeOf, followedPlayer, gazeOf } from './camera.js';
import { previousValues } from './interpolation.js';

/** The shorter way round from one angle to another, in radians. */
export function turnBetween(from: number, to: number): number {
  return to - from - 2 * Math.PI * Math.round((to - from) / (2 * Math.PI));
}

/** Moves a value toward a target, closing all but 1/e of the gap in `lag` seconds whatever the frame rate. */
export function ease(value: number, target: number, lag: number, seconds: number): number {
  return target + (value - target) * Math.exp(-seconds / lag);
}

/** The unit vector of a heading in radians. It uses `Math.sin`, so it is for frames: a tick uses `headingOf`. */
export function directionOf(yaw: number, pitch: number): Vec3 {
  return [Math.sin(yaw) * Math.cos(pitch), Math.sin(pitch), -Math.cos(yaw) * Math.cos(pitch)];
}

/** Metres in a tick, beyond what its velocity explains, that count as a teleport. */
const JUMP = 3;

export const isJump = (metres: number, speed: number): boolean => metres > JUMP + speed * TICK_SECONDS;

export interface Pose {
  position: Vec3;
  yaw: number;
  pitch: number;
  forward: Vec3;
  /** Metres a second. */
  speed: number;
}

function cameraPose(world: World): Pose {
  const forward = gazeOf(world);
  const [x, y, z] = forward;
  return { position: eyeOf(world), yaw: Math.atan2(x, -z), pitch: Math.atan2(y, Math.hypot(x, z)), forward, speed: 0 };
}

/** An entity as this frame shows it: between the last two ticks, or as predicted. By default the local player, or else the camera. */
export function shownPose(world: World, entity = findPlayer(world)): Pose {
  if (entity === undefined) return cameraPose(world);
  const { pose: ahead } = resource(world, Predicted);
  if (ahead?.entity === entity)
    return { ...ahead, position: [...ahead.position], forward: directionOf(ahead.yaw, ahead.pitch) };
  const transform = store(world, Transform);
  const [to, toYaw, toPitch] = [positionOf(world, entity), transform.yaw[entity], transform.pitch[entity]];
  const { x = to[0], y = to[1], z = to[2], ...before } = previousValues(world, Transform, entity);
  const speed = length(velocityOf(world, entity));
  const lag = isJump(distance([x, y, z], to), speed) ? 0 : 1 - world.frame.alpha;
  const yaw = toYaw + turnBetween(toYaw, before.yaw ?? toYaw) * lag;
  const pitch = toPitch + ((before.pitch ?? toPitch) - toPitch) * lag;
  return { position: along(to, subtract([x, y, z], to), lag), yaw, pitch, forward: directionOf(yaw, pitch), speed };
}

/** What the picture is centred on: the player that the camera follows, or else the camera. */
export const focusOf = (world: World): Pose =>
  followedPlayer(world) === undefined ? cameraPose(world) : shownPose(world);

/** Whether a stable id, such as an event's `entity`, is the local player's. */
export function isLocalPlayer(world: World, id: number): boolean {
  const player = findPlayer(world);
  return player !== undefined && stableId(world, player) === id;
}
