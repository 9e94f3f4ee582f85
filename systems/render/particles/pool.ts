import type { ReadonlyVec3 } from '../../../src/math/vector.js';
import { withRoom } from '../../../src/state/with-room.js';
import type { Batch } from '../models/batch.js';
import type { ParticleKind } from './kind.js';

/** Where a particle's numbers begin. The first three are each x, y and z. */
const [FROM, PUSH, DRIFT, BORN, LIFE, RADIUS, COLOUR, TRAIT] = [0, 3, 6, 9, 10, 11, 12, 13];
const STRIDE = 14;
/** The water takes all but 1/e of a throw's speed in this many seconds. */
const DRAG_SECONDS = 1 / 3;

export interface Throw {
  readonly at: ReadonlyVec3;
  readonly push: ReadonlyVec3;
  readonly drift: ReadonlyVec3;
  readonly scale: number;
  /** 0xRRGGBB. */
  readonly colour: number;
}

const between = ([least, most]: readonly [number, number], share: number) => least + (most - least) * share;

/** The particles of one kind, oldest first. Each one's path is a formula of its age, so none is ever stepped. */
export class ParticlePool {
  private particles = new Float64Array(0);
  /** The live ones lie between these places. */
  private start = 0;
  private end = 0;

  constructor(
    private readonly kind: ParticleKind,
    private readonly batch: Batch,
  ) {}

  add({ at, push, drift, scale, colour }: Throw, bornAt: number): void {
    const { radius, seconds, spread, rise, most } = this.kind;
    if (this.end === this.particles.length) {
      this.particles.copyWithin(0, this.start, this.end);
      [this.start, this.end] = [0, this.end - this.start];
      this.particles = withRoom(this.particles, 2 * this.end + STRIDE);
    }
    const { particles, end } = this;
    const [height, bearing] = [2 * Math.random() - 1, 2 * Math.PI * Math.random()];
    const [out, level] = [scale * spread * Math.cbrt(Math.random()), Math.sqrt(1 - height * height)];
    const scatter = [level * Math.cos(bearing), height, level * Math.sin(bearing)];
    for (let axis = 0; axis < 3; axis++) {
      particles[end + FROM + axis] = at[axis];
      particles[end + PUSH + axis] = push[axis] + out * scatter[axis];
      particles[end + DRIFT + axis] = drift[axis] + (axis === 1 ? rise : 0);
    }
    particles[end + BORN] = bornAt;
    particles[end + LIFE] = between(seconds, Math.random());
    particles[end + RADIUS] = scale * between(radius, Math.random() ** 3);
    particles[end + COLOUR] = colour;
    particles[end + TRAIT] = Math.random();
    this.end += STRIDE;
    this.start = Math.max(this.start, this.end - most * STRIDE);
  }

  show(eye: ReadonlyVec3, now: number): void {
    const { particles, batch } = this;
    const [eyeX, eyeY, eyeZ] = eye;
    for (let at = this.start; at < this.end; at += STRIDE) {
      const age = Math.max(0, now - particles[at + BORN]);
      const left = 1 - age / particles[at + LIFE];
      if (left <= 0) {
        if (at === this.start) this.start += STRIDE;
        continue;
      }
      const thrown = 1 - Math.exp(-age / DRAG_SECONDS);
      const drifted = age - DRAG_SECONDS * thrown;
      const x = particles[at + FROM] - eyeX + particles[at + PUSH] * thrown + particles[at + DRIFT] * drifted;
      const y =
        particles[at + FROM + 1] - eyeY + particles[at + PUSH + 1] * thrown + particles[at + DRIFT + 1] * drifted;
      const z =
        particles[at + FROM + 2] - eyeZ + particles[at + PUSH + 2] * thrown + particles[at + DRIFT + 2] * drifted;
      const trait = particles[at + TRAIT];
      batch.place(x, y, z, particles[at + RADIUS]).aim(trait, (trait * 997) % 1, age, this.kind.glow);
      batch.tint(particles[at + COLOUR], left);
    }
    batch.show(eye);
  }
}
