// One step of a character. Units are metres, seconds and kilograms.
import { GRAVITY } from '../math/gravity.js';
import { along, dot, length, normalize, scale, subtract, type ReadonlyVec3, type Vec3 } from '../math/vector.js';
import type { Fluids } from '../physics/bodies/fluid-forces.js';
import type { Rigid } from '../physics/bodies/rigid.js';
import { DIRECTIONS } from '../physics/open-water.js';
import type { Build, Capsule, Rest, Touch } from './capsule.js';

export interface Traits extends Build {
  readonly mass: number;
  readonly density: number;
  readonly jumpHeight: number;
}

/** The velocities that it would like to have on foot and afloat. */
export interface Wish {
  readonly walk: ReadonlyVec3;
  readonly swim: ReadonlyVec3;
  readonly jump: boolean;
}

export interface Motion {
  position: Vec3;
  velocity: Vec3;
  isGrounded: boolean;
  isSwimming: boolean;
}

/** Metres a second squared. Times its mass, the first is how hard it can push. */
const ACCELERATION = { onGround: 30, inAir: 5 };
/** The rate at which it takes on the speed of water, and of its own stroke. */
const WATER_DRAG = 3;
const WATER_DENSITY = 1000;
/** Metres a second, in air. */
const TERMINAL_SPEED = 55;
/** It swims once a fluid bears this share of its weight; or, off the ground, once it is this deep in water. */
const AFLOAT = 0.7;
/** Metres that it is moved, at most, to get it out of rock: any way, and straight up. */
const RESCUE = { around: 64, up: 1024 };
/** Metres that it presses into the ground each step, to feel that it is still there. */
const FEELER = 0.01;
const [UP, STILL]: Vec3[] = [
  [0, 1, 0],
  [0, 0, 0],
];

const level = ([x, , z]: ReadonlyVec3): Vec3 => [x, 0, z];
const velocityOfBody = (body: Rigid | undefined): Vec3 =>
  body ? [body.motion[0], body.motion[1], body.motion[2]] : STILL;

export class CharacterStep {
  constructor(
    private readonly capsule: Capsule,
    private readonly traits: Traits,
    private readonly motion: Motion,
    /** Gives a body an impulse, which has already been added to its working copy. */
    private readonly push: (body: Rigid, impulse: Vec3) => void,
  ) {}

  private findRoom(): Rest | undefined {
    const { capsule } = this;
    const { position } = this.motion;
    const tryAt = (place: Vec3) => (capsule.isBuried(place) ? undefined : capsule.resolve(place, false));
    let found = tryAt(position);
    for (let distance = 0.25; !found && distance <= RESCUE.up; distance += Math.max(0.25, Math.min(distance / 8, 4))) {
      for (const way of distance <= RESCUE.around ? DIRECTIONS : [UP]) found ??= tryAt(along(position, way, distance));
    }
    return found;
  }

  /** Gets it clear of whatever has come over it since its last step, without giving it any speed. */
  private free(): boolean {
    const { capsule, motion } = this;
    const isBuried = capsule.isBuried(motion.position);
    let rest = isBuried ? undefined : capsule.resolve(motion.position);
    if (rest) for (const touch of rest.touches) if (touch.body) this.meet(touch);
    if (!rest && !isBuried) {
      // Bodies that leave it no room pass through it, rather than press it through the rock.
      capsule.bodies = [];
      rest = capsule.resolve(motion.position);
    }
    if (!rest) {
      rest = this.findRoom();
      motion.velocity = [0, 0, 0];
    }
    if (rest) motion.position = rest.position;
    return rest !== undefined;
  }

  /** Takes away its speed into a surface. A body that is not underfoot shares the momentum. */
  private meet(touch: Touch): void {
    const { capsule, motion, traits } = this;
    const { body } = touch;
    if (!motion.isSwimming && capsule.isFloor(touch))
      return void (motion.velocity[1] = Math.max(0, motion.velocity[1]));
    const normal = !motion.isSwimming && capsule.isSteep(touch) ? normalize(level(touch.normal)) : touch.normal;
    const closing = dot(subtract(velocityOfBody(body), motion.velocity), normal);
    if (closing <= 0) return;
    const impulse = closing / (1 / traits.mass + (body?.inverseMass ?? 0));
    motion.velocity = along(motion.velocity, normal, impulse / traits.mass);
    if (!body) return;
    for (let axis = 0; axis < 3; axis++) body.motion[axis] -= impulse * body.inverseMass * normal[axis];
    this.push(body, scale(normal, -impulse));
  }

  private accelerate(wish: Wish, fluids: Fluids, seconds: number): void {
    const { capsule, motion, traits } = this;
    const [x, y, z] = motion.position;
    const fluid = fluids.meanDensity(x, z, y - traits.height / 2, y + traits.height / 2, false);
    const [borne, wetness] = [fluid / traits.density, Math.min(1, fluid / WATER_DENSITY)];
    const current = fluids.velocityAt(x, y - (traits.height / 2) * (1 - wetness), z) ?? STILL;
    motion.isSwimming = borne > AFLOAT || (!motion.isGrounded && wetness > AFLOAT);
    const isWalking = motion.isGrounded && !motion.isSwimming;
    let { velocity } = motion;
    if (isWalking && wish.jump) velocity[1] = Math.sqrt(2 * GRAVITY * traits.jumpHeight) + (GRAVITY * seconds) / 2;
    motion.isGrounded = isWalking && velocity[1] <= 0;

    if (motion.isGrounded) {
      const platform = capsule.bodies.length > 0 ? capsule.lower(motion.position, FEELER)?.floor?.body : undefined;
      const wanted = along(along(velocityOfBody(platform), wish.walk, 1 - wetness / 2), current, wetness);
      const change = level(subtract(wanted, velocity));
      motion.velocity = level(along(velocity, change, Math.min(1, (ACCELERATION.onGround * seconds) / length(change))));
      return;
    }
    if (!motion.isSwimming && length(wish.walk) > 0) {
      const change = level(subtract(wish.walk, velocity));
      velocity = along(velocity, change, Math.min(1, (ACCELERATION.inAir * seconds) / length(change)));
    }
    velocity = along(velocity, UP, GRAVITY * (borne - 1) * seconds);
    // Drag is taken at the end of the step, so that no density makes it unstable.
    const drag =
      WATER_DRAG * Math.max(wetness, borne) + (GRAVITY * length(velocity)) / (TERMINAL_SPEED * TERMINAL_SPEED);
    const wanted = along(current, wish.swim, Number(motion.isSwimming));
    motion.velocity = along(wanted, subtract(velocity, wanted), 1 / (1 + drag * seconds));
  }

  /** A short move on the ground, over any step and down to any floor that is near. */
  private stride(seconds: number): Rest | undefined {
    const { capsule, traits } = this;
    const { position, velocity } = this.motion;
    const rest = capsule.resolve(along(position, velocity, seconds));
    const run = length(velocity) * seconds;
    const isHindered = !rest || rest.touches.some((touch) => !capsule.isFloor(touch));
    const stepped = isHindered && run > 0 ? capsule.stepUp(position, normalize(velocity)) : undefined;
    if (stepped || !rest || rest.floor) return stepped ?? rest;
    const lowered = capsule.lower(rest.position, traits.stepHeight + 2 * run + FEELER, run + FEELER);
    return lowered ? { ...lowered, touches: rest.touches } : rest;
  }

  /** Gives whether it met a wall. */
  private move(seconds: number): boolean {
    const { capsule, motion } = this;
    let metWall = false;
    for (let left = seconds; left > 0;) {
      const part = Math.min(left, capsule.longestMove / length(motion.velocity));
      left -= part;
      const rest = motion.isGrounded
        ? this.stride(part)
        : capsule.resolve(along(motion.position, motion.velocity, part), !motion.isSwimming);
      if (!rest) {
        // Wedged between steep faces, it can stand, and so jump out.
        motion.isGrounded ||= motion.velocity[1] < 0;
        motion.velocity = [0, 0, 0];
        break;
      }
      motion.position = rest.position;
      for (const touch of rest.touches) this.meet(touch);
      metWall ||= rest.touches.some((touch) => !capsule.isFloor(touch));
      motion.isGrounded = rest.floor !== undefined && (motion.isSwimming || motion.velocity[1] <= 0);
    }
    return metWall;
  }

  run(wish: Wish, fluids: Fluids, seconds: number): void {
    const { motion, traits } = this;
    if (!this.free()) return;
    this.accelerate(wish, fluids, seconds);
    const metWall = this.move(seconds);
    if (!(motion.isSwimming && wish.jump && metWall)) return;
    // With its head out, it can haul itself up a bank.
    const [x, y, z] = motion.position;
    const crown = y + traits.height / 2;
    if (fluids.meanDensity(x, z, crown - FEELER, crown, false) < AFLOAT * traits.density)
      motion.velocity[1] = Math.max(motion.velocity[1], Math.sqrt(2 * GRAVITY * traits.jumpHeight));
  }
}
