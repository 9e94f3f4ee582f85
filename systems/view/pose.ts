import { Controls, playerOf, Submarine } from '../../components/submarine.js';
import { store, type World } from '../../src/ecs/index.js';
import { length, type Vec3 } from '../../src/math/vector.js';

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

/** The player's submarine as this frame shows it: between the last two ticks. */
export function shownPose(world: World) {
  const player = playerOf(world);
  const body = store(world, Submarine);
  const controls = store(world, Controls);
  const { alpha } = world.frame;
  const blend = (previous: ArrayLike<number>, current: ArrayLike<number>) =>
    previous[player] + (current[player] - previous[player]) * alpha;

  const position: Vec3 = [blend(body.previousX, body.x), blend(body.previousY, body.y), blend(body.previousZ, body.z)];
  const yaw = body.previousYaw[player] + turnBetween(body.previousYaw[player], body.yaw[player]) * alpha;
  const pitch = blend(body.previousPitch, body.pitch);
  return {
    position,
    yaw,
    pitch,
    forward: directionOf(yaw, pitch),
    speed: length([body.velocityX[player], body.velocityY[player], body.velocityZ[player]]),
    yawRate: body.yawRate[player],
    pitchRate: body.pitchRate[player],
    throttle: controls.throttle[player],
    lift: controls.lift[player],
    isDrilling: Boolean(controls.drill[player]),
  };
}
