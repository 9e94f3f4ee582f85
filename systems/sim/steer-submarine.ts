import {
  Controls,
  Drill,
  headingOf,
  playerOf,
  setVelocity,
  Submarine,
  TOP_SPEED,
  velocityOf,
} from '../../components/submarine.js';
import { defineSystem, store, TICK_SECONDS } from '../../src/ecs/index.js';
import { wrapAngle } from '../../src/math/trigonometry.js';
import { clamp, perAxis, scale } from '../../src/math/vector.js';

const DEGREE = Math.PI / 180;
const YAW_RATE = 80 * DEGREE;
const PITCH_RATE = 50 * DEGREE;
const MAX_PITCH = 80 * DEGREE;
/** Metres a second. */
const LIFT_SPEED = 7;
const REVERSE_SPEED = 8;
const DRILLING_SPEED = 8;
/** Inertia: the share of the gap to the wanted value that closes in a second. */
const SPEED_RESPONSE = 1.3;
const TURN_RESPONSE = 6;
/** Enough to crawl off a beach, too little to fly. */
const GRIP_IN_AIR = 0.3;

/** Arrives exactly in the end, so that a submarine at rest stops changing the world's state. */
function approach(value: number, wanted: number, response: number): number {
  return Math.abs(wanted - value) < 1e-5 ? wanted : value + (wanted - value) * response * TICK_SECONDS;
}

/** Turns the held controls into rotation and velocity. */
export const steerSubmarine = defineSystem({
  name: 'steerSubmarine',
  run(world) {
    const player = playerOf(world);
    const controls = store(world, Controls);
    const { yaw, pitch, yawRate, pitchRate, previousYaw, previousPitch, immersion } = store(world, Submarine);

    yawRate[player] = approach(yawRate[player], controls.yaw[player] * YAW_RATE, TURN_RESPONSE);
    pitchRate[player] = approach(pitchRate[player], controls.pitch[player] * PITCH_RATE, TURN_RESPONSE);
    const turn = yawRate[player] * TICK_SECONDS;
    yaw[player] = wrapAngle(yaw[player] + turn);
    // Kept on the same side of the wrap, so that the view can interpolate plainly.
    previousYaw[player] = yaw[player] - turn;
    previousPitch[player] = pitch[player];
    pitch[player] = clamp(pitch[player] + pitchRate[player] * TICK_SECONDS, -MAX_PITCH, MAX_PITCH);

    const throttle = controls.throttle[player];
    const topSpeed = throttle < 0 ? REVERSE_SPEED : store(world, Drill).cutting[player] ? DRILLING_SPEED : TOP_SPEED;
    const wanted = scale(headingOf(world), throttle * topSpeed);
    wanted[1] += controls.lift[player] * LIFT_SPEED;
    const velocity = velocityOf(world);
    const grip = Math.max(GRIP_IN_AIR, immersion[player]);
    setVelocity(
      world,
      perAxis((axis) => approach(velocity[axis], wanted[axis], SPEED_RESPONSE * grip)),
    );
  },
});
