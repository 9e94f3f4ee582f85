import { currentIn } from '../../components/liquid.js';
import { headingOf, positionOf, setVelocity, velocityOf } from '../../components/pose.js';
import { Controls, Drill, Submarine, TOP_SPEED } from '../../components/submarine.js';
import { Transform } from '../../components/transform.js';
import { defineSystem, has, query, store, TICK_SECONDS, type World } from '../../src/ecs/index.js';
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
const MAX_RESPONSE = 16;
const TURN_RESPONSE = 6;
/** Enough to crawl off a beach, too little to fly. */
const GRIP_IN_AIR = 0.3;

/** Arrives exactly in the end, so that a submarine at rest stops changing the world's state. */
function approach(value: number, wanted: number, response: number): number {
  return Math.abs(wanted - value) < 1e-5 ? wanted : value + (wanted - value) * response * TICK_SECONDS;
}

function turn(world: World, entity: number): void {
  const controls = store(world, Controls);
  const { yaw, pitch } = store(world, Transform);
  const { yawRate, pitchRate } = store(world, Submarine);
  yawRate[entity] = approach(yawRate[entity], controls.yaw[entity] * YAW_RATE, TURN_RESPONSE);
  pitchRate[entity] = approach(pitchRate[entity], controls.pitch[entity] * PITCH_RATE, TURN_RESPONSE);
  yaw[entity] = wrapAngle(yaw[entity] + yawRate[entity] * TICK_SECONDS);
  pitch[entity] = clamp(pitch[entity] + pitchRate[entity] * TICK_SECONDS, -MAX_PITCH, MAX_PITCH);
}

function drive(world: World, entity: number): void {
  const controls = store(world, Controls);
  const throttle = controls.throttle[entity];
  const isCutting = has(world, entity, Drill) && store(world, Drill).cutting[entity];
  const topSpeed = throttle < 0 ? REVERSE_SPEED : isCutting ? DRILLING_SPEED : TOP_SPEED;
  const hardness = isCutting ? store(world, Drill).hardness[entity] : 1;
  const wanted = scale(headingOf(world, entity), (throttle * topSpeed) / hardness);
  wanted[1] += (controls.lift[entity] * LIFT_SPEED) / hardness;
  // The hull's speed is through the water, so it drifts with that.
  currentIn(world, positionOf(world, entity)).forEach((part, axis) => part && (wanted[axis] += part));
  const velocity = velocityOf(world, entity);
  const grip = Math.max(GRIP_IN_AIR, store(world, Submarine).immersion[entity]);
  // Hard rock also brakes harder, so that a run-up does not carry the drill through it.
  const response = Math.min(MAX_RESPONSE, SPEED_RESPONSE * grip * hardness * hardness);
  setVelocity(
    world,
    perAxis((axis) => approach(velocity[axis], wanted[axis], response)),
    entity,
  );
}

export function steer(world: World, entity: number): void {
  turn(world, entity);
  drive(world, entity);
}

/** Turns each submarine's held controls, and the current around it, into rotation and velocity. */
export const steerSubmarine = defineSystem({
  name: 'steerSubmarine',
  run(world) {
    for (const entity of query(world, [store(world, Submarine)])) steer(world, entity);
  },
});
