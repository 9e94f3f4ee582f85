// Finds the impulses that keep an island's bodies apart, by Gauss-Seidel iteration on their velocities. A contact may be some
// way off, and then it only limits how fast the gap closes. Overlap is mended by a second pass that moves bodies without
// giving them speed, so nothing is flung. No impulse is kept from one step to the next: components are the whole state.
import { withRoom } from '../../state/with-room.js';
import { CONTACT_LENGTH } from './contact-list.js';
import type { Rigid } from './rigid.js';

// Numbers for a contact: its normal, and its offsets from the two bodies' centres.
const NORMAL = 0;
const ARM_A = 3;
const ARM_B = 6;
/** Kilograms that an impulse meets along the normal, and about as much across it. */
const MASS = 9;
const RUBBING_MASS = 10;
const FRICTION = 11;
/** The least speed at which the two must part in the current pass, and the impulse so far to that end. */
const LEAST = 12;
const TOTAL = 13;
/** Friction's impulse so far. */
const RUBBING = 14;
const GAP = 17;
/** Metres a second at which the two were closing before the step. */
const APPROACH = 18;
const BOUNCE = 19;
/** What it bore in this step. */
const IMPULSE = 20;
const LENGTH = 21;

// Numbers for a body: velocity and spin, and then these. The first body is the rock, which has only zeros.
const INVERSE_MASS = 6;
const INVERSE_INERTIA = 7;
const SLOT_LENGTH = 13;

// A local copy: V8 inlines a module's own constants, but looks up imported ones on every use.
const contactLength = CONTACT_LENGTH;

/** Metres of overlap that are left alone, the share of the rest that a step mends, and the most metres a second for that. */
const SLOP = 0.002;
const MENDING = 0.4;
const FASTEST_MENDING = 2;
/** Metres a second. Slower things do not bounce, or they would never rest. */
const SLOWEST_BOUNCE = 0.5;

/** Adds the impulse in `push`, times `sign`, to a body. `arm` is where its offset from the body's centre is in `rows`. */
function applyImpulse(
  push: Float64Array,
  sign: number,
  rows: Float64Array,
  arm: number,
  motion: Float64Array,
  slot: number,
): void {
  const x = sign * push[0];
  const y = sign * push[1];
  const z = sign * push[2];
  const momentX = rows[arm + 1] * z - rows[arm + 2] * y;
  const momentY = rows[arm + 2] * x - rows[arm] * z;
  const momentZ = rows[arm] * y - rows[arm + 1] * x;
  const inertia = slot + INVERSE_INERTIA;
  const inverseMass = motion[slot + INVERSE_MASS];
  motion[slot] += inverseMass * x;
  motion[slot + 1] += inverseMass * y;
  motion[slot + 2] += inverseMass * z;
  motion[slot + 3] += motion[inertia] * momentX + motion[inertia + 3] * momentY + motion[inertia + 4] * momentZ;
  motion[slot + 4] += motion[inertia + 3] * momentX + motion[inertia + 1] * momentY + motion[inertia + 5] * momentZ;
  motion[slot + 5] += motion[inertia + 4] * momentX + motion[inertia + 5] * momentY + motion[inertia + 2] * momentZ;
}

/** Adds the velocity of a body's point, times `sign`, to `sum`. */
function addPointVelocity(
  sum: Float64Array,
  sign: number,
  rows: Float64Array,
  arm: number,
  motion: Float64Array,
  slot: number,
): void {
  sum[0] += sign * (motion[slot] + motion[slot + 4] * rows[arm + 2] - motion[slot + 5] * rows[arm + 1]);
  sum[1] += sign * (motion[slot + 1] + motion[slot + 5] * rows[arm] - motion[slot + 3] * rows[arm + 2]);
  sum[2] += sign * (motion[slot + 2] + motion[slot + 3] * rows[arm + 1] - motion[slot + 4] * rows[arm]);
}

/** Adds how fast a unit impulse moves a body's point: along the normal to `sum[0]`, and summed over all three axes to `sum[1]`. */
function addResponse(
  sum: Float64Array,
  rows: Float64Array,
  contact: number,
  arm: number,
  motion: Float64Array,
  slot: number,
): void {
  const x = rows[arm];
  const y = rows[arm + 1];
  const z = rows[arm + 2];
  const momentX = y * rows[contact + 2] - z * rows[contact + 1];
  const momentY = z * rows[contact] - x * rows[contact + 2];
  const momentZ = x * rows[contact + 1] - y * rows[contact];
  const at = slot + INVERSE_INERTIA;
  const xx = motion[at];
  const yy = motion[at + 1];
  const zz = motion[at + 2];
  const xy = 2 * motion[at + 3];
  const xz = 2 * motion[at + 4];
  const yz = 2 * motion[at + 5];
  sum[0] +=
    motion[slot + INVERSE_MASS] +
    momentX * (xx * momentX + xy * momentY + xz * momentZ) +
    momentY * (yy * momentY + yz * momentZ) +
    zz * momentZ * momentZ;
  sum[1] +=
    3 * motion[slot + INVERSE_MASS] +
    xx * (y * y + z * z) +
    yy * (x * x + z * z) +
    zz * (x * x + y * y) -
    xy * x * y -
    xz * x * z -
    yz * y * z;
}

export class Solver {
  /** By slot: the velocities that are solved for, and those that only mend overlaps. */
  motion: Float64Array = new Float64Array(0);
  mending: Float64Array = new Float64Array(0);
  count = 0;
  private rows: Float64Array = new Float64Array(0);
  /** For each contact, where its two bodies' numbers begin. */
  private slots: Int32Array = new Int32Array(0);
  private readonly scratch = new Float64Array(3);

  begin(bodies: readonly Rigid[]): void {
    const length = SLOT_LENGTH * (bodies.length + 1);
    if (length > this.motion.length)
      [this.motion, this.mending] = [withRoom(this.motion, length), withRoom(this.mending, length)];
    const { motion, mending } = this;
    for (let n = 0; n < bodies.length; n++) {
      const body = bodies[n];
      const slot = (body.slot = SLOT_LENGTH * (n + 1));
      for (let part = 0; part < 6; part++) {
        motion[slot + part] = body.motion[part];
        mending[slot + part] = 0;
        motion[slot + INVERSE_INERTIA + part] = mending[slot + INVERSE_INERTIA + part] = body.inverseInertia[part];
      }
      motion[slot + INVERSE_MASS] = body.inverseMass;
      // A hull's place is not for this to change.
      mending[slot + INVERSE_MASS] = body.isHull ? 0 : body.inverseMass;
    }
    this.count = 0;
  }

  /**
   * Adds the contacts of a list's numbers from `first` up to `end`. Without `b`, they are with the rock. With `far` it is a
   * line, whose other end is there, and which has no friction or bounce.
   */
  add(a: Rigid, b: Rigid | undefined, numbers: Float64Array, first: number, end: number, far?: Float64Array): void {
    const needed = this.count + end - first;
    if (LENGTH * needed > this.rows.length)
      [this.rows, this.slots] = [withRoom(this.rows, LENGTH * needed), withRoom(this.slots, 4 * needed)];
    const { rows, slots, motion, scratch } = this;
    const friction = far ? 0 : b ? Math.sqrt(a.friction * b.friction) : a.isHull ? 0 : a.friction;
    const bounce = far ? 0 : b ? Math.max(a.bounce, b.bounce) : a.bounce;
    for (let at = contactLength * first; at < contactLength * end; at += contactLength) {
      const contact = LENGTH * this.count;
      slots[2 * this.count] = a.slot;
      slots[2 * this.count++ + 1] = b ? b.slot : 0;
      rows[contact + NORMAL] = numbers[at + 3];
      rows[contact + NORMAL + 1] = numbers[at + 4];
      rows[contact + NORMAL + 2] = numbers[at + 5];
      rows[contact + ARM_A] = numbers[at] - a.x;
      rows[contact + ARM_A + 1] = numbers[at + 1] - a.y;
      rows[contact + ARM_A + 2] = numbers[at + 2] - a.z;
      if (b) {
        rows[contact + ARM_B] = (far ? far[0] : numbers[at]) - b.x;
        rows[contact + ARM_B + 1] = (far ? far[1] : numbers[at + 1]) - b.y;
        rows[contact + ARM_B + 2] = (far ? far[2] : numbers[at + 2]) - b.z;
      }
      scratch[0] = scratch[1] = 0;
      addResponse(scratch, rows, contact, contact + ARM_A, motion, a.slot);
      if (b) addResponse(scratch, rows, contact, contact + ARM_B, motion, b.slot);
      rows[contact + MASS] = 1 / scratch[0];
      // One mass for every way across, so that friction acts straight against the sliding. This much never overshoots.
      rows[contact + RUBBING_MASS] = 1 / (0.7 * (scratch[1] - scratch[0]));
      scratch[0] = scratch[1] = scratch[2] = 0;
      addPointVelocity(scratch, 1, rows, contact + ARM_A, motion, a.slot);
      if (b) addPointVelocity(scratch, -1, rows, contact + ARM_B, motion, b.slot);
      rows[contact + APPROACH] = -(
        scratch[0] * numbers[at + 3] +
        scratch[1] * numbers[at + 4] +
        scratch[2] * numbers[at + 5]
      );
      rows[contact + GAP] = numbers[at + 6];
      rows[contact + FRICTION] = friction;
      rows[contact + BOUNCE] = bounce;
    }
  }

  /** Pushes at each contact in turn until it parts at its least speed, with Coulomb's friction. Gives whether any speed changed by more than `tolerance`. */
  private sweep(motion: Float64Array, tolerance: number): boolean {
    const { rows, slots, count, scratch } = this;
    let isChanging = false;
    for (let n = 0, contact = 0; n < count; n++, contact += LENGTH) {
      if (rows[contact + LEAST] === -Infinity) continue;
      const a = slots[2 * n];
      const b = slots[2 * n + 1];
      scratch[0] = scratch[1] = scratch[2] = 0;
      addPointVelocity(scratch, 1, rows, contact + ARM_A, motion, a);
      if (b !== 0) addPointVelocity(scratch, -1, rows, contact + ARM_B, motion, b);
      const x = rows[contact + NORMAL];
      const y = rows[contact + NORMAL + 1];
      const z = rows[contact + NORMAL + 2];
      const parting = scratch[0] * x + scratch[1] * y + scratch[2] * z;
      const before = rows[contact + TOTAL];
      const wanted = before + (rows[contact + LEAST] - parting) * rows[contact + MASS];
      if (before === 0 && wanted <= 0) continue;
      const total = (rows[contact + TOTAL] = wanted > 0 ? wanted : 0);

      const mass = rows[contact + RUBBING_MASS];
      const rubX = rows[contact + RUBBING] - mass * (scratch[0] - parting * x);
      const rubY = rows[contact + RUBBING + 1] - mass * (scratch[1] - parting * y);
      const rubZ = rows[contact + RUBBING + 2] - mass * (scratch[2] - parting * z);
      const most = rows[contact + FRICTION] * total;
      const square = rubX * rubX + rubY * rubY + rubZ * rubZ;
      const scale = square > most * most ? most / Math.sqrt(square) : 1;
      const pushX = (scratch[0] = (total - before) * x + scale * rubX - rows[contact + RUBBING]);
      const pushY = (scratch[1] = (total - before) * y + scale * rubY - rows[contact + RUBBING + 1]);
      const pushZ = (scratch[2] = (total - before) * z + scale * rubZ - rows[contact + RUBBING + 2]);
      rows[contact + RUBBING] = scale * rubX;
      rows[contact + RUBBING + 1] = scale * rubY;
      rows[contact + RUBBING + 2] = scale * rubZ;
      applyImpulse(scratch, 1, rows, contact + ARM_A, motion, a);
      if (b !== 0) applyImpulse(scratch, -1, rows, contact + ARM_B, motion, b);
      isChanging ||= Math.abs(pushX) + Math.abs(pushY) + Math.abs(pushZ) > tolerance * rows[contact + MASS];
    }
    return isChanging;
  }

  private restart(contact: number): void {
    const { rows } = this;
    rows[contact + TOTAL] = rows[contact + RUBBING] = rows[contact + RUBBING + 1] = rows[contact + RUBBING + 2] = 0;
  }

  /** Iterates until no speed changes by more than `tolerance`, or `most` times. */
  solve(seconds: number, tolerance: number, most: number): void {
    const { rows } = this;
    const [rate, end] = [1 / seconds, LENGTH * this.count];
    for (let contact = 0; contact < end; contact += LENGTH) {
      this.restart(contact);
      rows[contact + LEAST] = Math.min(0, -rate * rows[contact + GAP]);
    }
    for (let pass = 1; this.sweep(this.motion, tolerance) && pass < most;) pass++;

    let overlaps = false;
    for (let contact = 0; contact < end; contact += LENGTH) {
      const overlap = -rows[contact + GAP] - SLOP;
      rows[contact + IMPULSE] = rows[contact + TOTAL];
      rows[contact + FRICTION] = 0;
      rows[contact + LEAST] = Math.min(FASTEST_MENDING, rate * overlap * (overlap > 0 ? MENDING : 1));
      this.restart(contact);
      overlaps ||= overlap > 0;
    }
    for (let pass = 1; overlaps && this.sweep(this.mending, 4 * tolerance) && pass < most / 2;) pass++;
  }

  /** Call it once the bodies have been moved: those that have just struck something then leave it. */
  bounce(): void {
    const { rows } = this;
    let bounces = false;
    for (let n = 0, contact = 0; n < this.count; n++, contact += LENGTH) {
      const speed = rows[contact + BOUNCE] * this.impactSpeed(n);
      rows[contact + LEAST] = speed > 0 ? speed : -Infinity;
      this.restart(contact);
      bounces ||= speed > 0;
    }
    for (let pass = 1; bounces && this.sweep(this.motion, 0.01) && pass < 6;) pass++;
  }

  impulseOf(n: number): number {
    return this.rows[LENGTH * n + IMPULSE];
  }

  /** Metres a second at which a contact was struck; 0 if it was only leant on, or missed. */
  impactSpeed(n: number): number {
    const approach = this.rows[LENGTH * n + APPROACH];
    return approach >= SLOWEST_BOUNCE && this.impulseOf(n) > 0 ? approach : 0;
  }
}
