// Shows a guest's own submarine where it will be when its controls have been to the host and back. Only the view is
// predicted: each frame starts again from the world as the host gave it, so nothing is ever rolled back.
import { Body } from '../../../components/body.js';
import { findPlayer } from '../../../components/player.js';
import { Predicted, type PredictedPose } from '../../../components/predicted.js';
import { Controls, Submarine } from '../../../components/submarine.js';
import { has, hasSystem, isDeclared, resource, store, type World } from '../../../src/ecs/index.js';
import type { SentCommand } from '../../../src/ecs/saved-data.js';
import { wrapAngle } from '../../../src/math/trigonometry.js';
import { add, along, clamp, length, scale, subtract, type Vec3 } from '../../../src/math/vector.js';
import { CONTROL, type Held } from '../../../src/net/controls.js';
import { foresee } from '../../../systems/submarine/foresee.js';
import { steerSubmarine } from '../../../systems/submarine/steer-submarine.js';

/** Ticks for which a change is still assumed after it was due, since it may have reached the host late. */
const LATENESS = 24;
/** The furthest that it looks ahead. */
const MAX_TICKS = 64;
/** Seconds in which most of a wrong prediction is smoothed away. */
const SMOOTHING = 0.15;
/** Metres of error beyond which the submarine has been teleported. */
const JUMP = 8;

const noError = () => ({ position: [0, 0, 0] as Vec3, yaw: 0, pitch: 0 });

/** `place` counts ticks from the start of the path. */
function poseAt(path: readonly PredictedPose[], place: number): PredictedPose {
  const whole = clamp(Math.floor(place), 0, path.length - 1);
  const [from, to = from] = path.slice(whole);
  const share = clamp(place - whole, 0, 1);
  return {
    ...to,
    position: along(from.position, subtract(to.position, from.position), share),
    yaw: from.yaw + wrapAngle(to.yaw - from.yaw) * share,
    pitch: from.pitch + (to.pitch - from.pitch) * share,
  };
}

function steeredEntity(world: World): number | undefined {
  const entity = findPlayer(world);
  if (entity === undefined || !isDeclared(world, Submarine) || !hasSystem(world, steerSubmarine.name)) return undefined;
  return has(world, entity, Submarine) && !(isDeclared(world, Body) && has(world, entity, Body)) ? entity : undefined;
}

export class Predictor {
  /** Changes of the controls that may not have come back yet, in order. */
  private expected: { at: number; held: Held }[] = [];
  private previous: { tick: number; pose: PredictedPose } | undefined;
  private error = noError();

  expect(at: number, commands: readonly SentCommand[]): void {
    for (const { name, input } of commands) if (name === CONTROL) this.expected.push({ at, held: input as Held });
  }

  /** Sets `Predicted` to the pose at a tick, which need not be whole. */
  update(world: World, tick: number): void {
    const [entity, predicted] = [steeredEntity(world), resource(world, Predicted)];
    this.expected = this.expected.filter(({ at }) => at + LATENESS > world.tick);
    if (entity === undefined) return void (predicted.pose = this.previous = undefined);

    const controls = store(world, Controls);
    let applied = 0;
    const path = foresee(world, entity, clamp(Math.ceil(tick - world.tick), 0, MAX_TICKS), (now) => {
      for (; this.expected[applied]?.at <= now; applied++)
        for (const [name, value] of Object.entries(this.expected[applied].held))
          if (value !== undefined) controls[name as keyof Held][entity] = Number(value);
    });
    this.followError(world, path);
    const pose = poseAt(path, tick - world.tick);
    const { position, yaw, pitch } = this.error;
    this.previous = { tick, pose };
    predicted.pose = {
      ...pose,
      position: add(pose.position, position),
      yaw: wrapAngle(pose.yaw + yaw),
      pitch: pose.pitch + pitch,
    };
  }

  /** What the last frame's pose now turns out to have been wrong by is added to an error that fades. */
  private followError({ tick, frame }: World, path: readonly PredictedPose[]): void {
    const { previous, error } = this;
    if (!previous || previous.tick < tick || previous.tick > tick + path.length) return void (this.error = noError());
    const revised = poseAt(path, previous.tick - tick);
    const kept = Math.exp(-frame.seconds / SMOOTHING);
    this.error = {
      position: scale(add(error.position, subtract(previous.pose.position, revised.position)), kept),
      yaw: (error.yaw + wrapAngle(previous.pose.yaw - revised.yaw)) * kept,
      pitch: (error.pitch + previous.pose.pitch - revised.pitch) * kept,
    };
    if (length(this.error.position) > JUMP) this.error = noError();
  }
}
