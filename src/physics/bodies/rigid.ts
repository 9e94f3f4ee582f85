import { writeAxes } from '../../math/quaternion.js';
import type { Shape } from './shape.js';

/** Metres within which things count as touching, whatever their speed. */
export const TOUCHING = 0.02;

/** A body's working copy for one tick. Units are metres, seconds, radians and kilograms. */
export class Rigid {
  entity = 0;
  shape!: Shape;
  /** A vehicle, which pushes and is pushed but which its own systems move. It feels no fluid here, and never turns. */
  isHull = false;
  // These begin as fractions, so that V8 never has to change how it stores them.
  x = 0.5;
  y = 0.5;
  z = 0.5;
  turnX = 0.5;
  turnY = 0.5;
  turnZ = 0.5;
  turnW = 0.5;
  density = 0.5;
  inverseMass = 0.5;
  /** Times its inverse mass, for its contacts in this step: see load-bearing.ts. */
  lightness = 0.5;
  friction = 0.5;
  bounce = 0.5;
  drag = 0.5;
  /** How long its step is, and how far any point of it may go in that. */
  stepSeconds = 0.5;
  travel = 0.5;
  /** The most that its turning moves any point of its surface across space in a second. */
  turningSpeed = 0.5;
  /** Velocity, then spin. */
  readonly motion = new Float64Array(6);
  /** The force and then the torque that it has been given for this tick. */
  readonly load = new Float64Array(6);
  /** Where its own axes point. */
  readonly axes = new Float64Array(9);
  /** In the world's frame: xx, yy, zz, xy, xz and yz. */
  readonly inverseInertia = new Float64Array(6);
  /** How fast it went in the last step, and how fast its load and the fluid alone were changing that. */
  speed = 0.5;
  acceleration = 0.5;
  isSupported = false;
  /** Its centre is in rock. */
  isBuried = false;
  /** Scratch: its place among the tick's bodies, and its velocities' among the solver's. */
  index = 0;
  slot = 0;

  /** Call it after any change to the orientation or spin. */
  orient(): void {
    const { axes, inverseInertia, inverseMass, motion, shape } = this;
    const spin = Math.sqrt(motion[3] * motion[3] + motion[4] * motion[4] + motion[5] * motion[5]);
    this.turningSpeed = spin * (shape.reach - shape.radius);
    writeAxes(this.turnX, this.turnY, this.turnZ, this.turnW, axes);
    const own = shape.inverseInertia;
    const scale = this.isHull ? 0 : inverseMass;
    // A ball or a cube turns alike about every axis.
    const isEven = own[0] === own[1] && own[1] === own[2] && own[3] === 0 && own[4] === 0 && own[5] === 0;
    for (let part = 0; isEven && part < 6; part++) inverseInertia[part] = scale * own[part];
    for (let row = 0; !isEven && row < 3; row++) {
      const x = scale * (own[0] * axes[row] + own[3] * axes[3 + row] + own[4] * axes[6 + row]);
      const y = scale * (own[3] * axes[row] + own[1] * axes[3 + row] + own[5] * axes[6 + row]);
      const z = scale * (own[4] * axes[row] + own[5] * axes[3 + row] + own[2] * axes[6 + row]);
      inverseInertia[row] = x * axes[row] + y * axes[3 + row] + z * axes[6 + row];
      for (let column = row + 1; column < 3; column++)
        inverseInertia[2 + row + column] = x * axes[column] + y * axes[3 + column] + z * axes[6 + column];
    }
  }

  /** The most that any point of its surface moves across space in a second. */
  get sweepSpeed(): number {
    const { motion } = this;
    return Math.sqrt(motion[0] * motion[0] + motion[1] * motion[1] + motion[2] * motion[2]) + this.turningSpeed;
  }

  /** Moves and turns it by the six numbers at `at`, times `seconds`. */
  advance(motion: Float64Array, at: number, seconds: number): void {
    this.x += seconds * motion[at];
    this.y += seconds * motion[at + 1];
    this.z += seconds * motion[at + 2];
    const { turnX, turnY, turnZ, turnW } = this;
    const halfX = 0.5 * seconds * motion[at + 3];
    const halfY = 0.5 * seconds * motion[at + 4];
    const halfZ = 0.5 * seconds * motion[at + 5];
    // The first terms of tan(a) / a, so that a quick spin turns as far as it should.
    const stretch = 1 + (halfX * halfX + halfY * halfY + halfZ * halfZ) / 3;
    const x = turnX + stretch * (halfX * turnW + halfY * turnZ - halfZ * turnY);
    const y = turnY + stretch * (halfY * turnW + halfZ * turnX - halfX * turnZ);
    const z = turnZ + stretch * (halfZ * turnW + halfX * turnY - halfY * turnX);
    const w = turnW - stretch * (halfX * turnX + halfY * turnY + halfZ * turnZ);
    const scale = 1 / Math.sqrt(x * x + y * y + z * z + w * w);
    this.turnX = x * scale;
    this.turnY = y * scale;
    this.turnZ = z * scale;
    this.turnW = w * scale;
  }

  /** Adds what an angular impulse does to its spin to the three numbers at `at`. */
  addTurning(x: number, y: number, z: number, spin: Float64Array, at: number): void {
    const { inverseInertia: inertia } = this;
    spin[at] += inertia[0] * x + inertia[3] * y + inertia[4] * z;
    spin[at + 1] += inertia[3] * x + inertia[1] * y + inertia[5] * z;
    spin[at + 2] += inertia[4] * x + inertia[5] * y + inertia[2] * z;
  }

  /** Writes a point of its own frame as an offset from its centre, in the world's. */
  turnOut(x: number, y: number, z: number, out: Float64Array): void {
    const { axes } = this;
    out[0] = x * axes[0] + y * axes[3] + z * axes[6];
    out[1] = x * axes[1] + y * axes[4] + z * axes[7];
    out[2] = x * axes[2] + y * axes[5] + z * axes[8];
  }

  /** The signed distance from a point of the world to its surface. It writes the outward normal there to `normal`. */
  distanceTo(x: number, y: number, z: number, normal: Float64Array): number {
    const { axes } = this;
    x -= this.x;
    y -= this.y;
    z -= this.z;
    const distance = this.shape.distance(
      x * axes[0] + y * axes[1] + z * axes[2],
      x * axes[3] + y * axes[4] + z * axes[5],
      x * axes[6] + y * axes[7] + z * axes[8],
      normal,
    );
    this.turnOut(normal[0], normal[1], normal[2], normal);
    return distance;
  }
}
