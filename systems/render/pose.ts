import { playerOf } from '../../components/player.js';
import { positionOf, velocityOf } from '../../components/pose.js';
import { Controls, Submarine } from '../../components/submarine.js';
import { Transform } from '../../components/transform.js';
import { has, isDeclared, store, TICK_SECONDS, type World } from '../../src/ecs/index.js';
import { along, distance, length, subtract, type Vec3 } from '../../src/math/vector.js';
import { previousValues } from './interpolation.js';

/** The shorter way round from one angle to another, in radians. */
export function turnBetween(from: number, to: number): number {
  return to - from - 2 * Math.PI * Math.round((to - from) / (2 * Math.PI));
}

/** Moves a value toward a target, closing all but 1/e of the gap in `lag` seconds whatever the frame rate. */
export function ease(value: number, target: number, lag: number, seconds: number): number {
  return target + (value - target) * Math.exp(-seconds / lag);
}

export function directionOf(yaw: number, pitch: number): Vec3 {
  return [Math.sin(yaw) * Math.cos(pitch), Math.sin(pitch), -Math.cos(yaw) * Math.cos(pitch)];
}

/** Metres in a tick, beyond what its velocity explains, that count as a teleport. */
const JUMP = 3;

/** An entity as this frame shows it: between the last two ticks. By default, the local player. */
export function shownPose(world: World, entity = playerOf(world)) {
  const transform = store(world, Transform);
  const latest = { position: positionOf(world, entity), yaw: transform.yaw[entity], pitch: transform.pitch[entity] };
  const speed = length(velocityOf(world, entity));
  const previous = previousValues(world, Transform, entity);
  const before =
    'x' in previous
      ? ({ ...previous, position: [previous.x, previous.y, previous.z] as Vec3 } as typeof latest)
      : latest;
  const hasJumped = distance(before.position, latest.position) > JUMP + speed * TICK_SECONDS;
  const alpha = hasJumped ? 1 : world.frame.alpha;
  const yaw = before.yaw + turnBetween(before.yaw, latest.yaw) * alpha;
  const pitch = before.pitch + (latest.pitch - before.pitch) * alpha;
  const isSubmarine = isDeclared(world, Submarine) && has(world, entity, Submarine);
  return {
    position: along(before.position, subtract(latest.position, before.position), alpha),
    yaw,
    pitch,
    forward: directionOf(yaw, pitch),
    speed,
    yawRate: isSubmarine ? store(world, Submarine).yawRate[entity] : 0,
    pitchRate: isSubmarine ? store(world, Submarine).pitchRate[entity] : 0,
    throttle: isSubmarine ? store(world, Controls).throttle[entity] : 0,
    lift: isSubmarine ? store(world, Controls).lift[entity] : 0,
    isDrilling: isSubmarine && store(world, Controls).drill[entity] === 1,
  };
}
