// Finds the impulses that keep an island's bodies apart, by Gauss-Seidel iteration on their velocities. A contact may be some
// way off, and then it only limits how fast the gap closes. Overlap is mended by a second pass that moves bodies without
// giving them speed, so nothing is flung. No impulse is kept from one step to the next: components are the whole state.
import { withRoom } from '../../state/with-room.js';
import { CONTACT_LENGTH } from './contact-list.js';
import type { Rigid } from './rigid.js';

// A row is one direction of one contact: the direction, its two moments, what each does to its body's spin, and so on.
const DIRECTION = 0;
const MOMENT_A = 3;
const MOMENT_B = 6;
const TURN_A = 9;
const TURN_B = 12;
const MASS = 15;
const IMPULSE = 16;
const ROW = 17;
// A contact is the row of its normal and those of two tangents, and then these.
const GAP = 3 * ROW;
/** Metres a second at which the two were closing before the step. */
const APPROACH = GAP + 1;
const FRICTION = GAP + 2;
const BOUNCE = GAP + 3;
const PUSH = GAP + 4;
const LENGTH = GAP + 5;

/** Numbers for a body: velocity, spin and inverse mass. The first body is the rock, which has none of them. */
export const SLOT_LENGTH = 7;
const slotLength = SLOT_LENGTH;

/** Metres of overlap that are left alone, the share of the rest that a step mends, and the most metres a second for that. */
const SLOP = 0.002;
const MENDING = 0.4;
const FASTEST_MENDING = 2;
/** Metres a second. Slower things do not bounce, or they would never rest. */
export const SLOWEST_BOUNCE = 0.5;

export class Solver {
  /** By slot: the velocities that are solved for, and those that only mend overlaps. */
  motion: Float64Array = new Float64Array(0);
  mending: Float64Array = new Float64Array(0);
  count = 0;
  private rows: Float64Array = new Float64Array(0);
  /** For each contact, where its two bodies' numbers begin. */
  private slots: Int32Array = new Int32Array(0);
  private readonly bodies: (Rigid | undefined)[] = [];
  private readonly arms = new Float64Array(6);

  begin(bodies: readonly Rigid[]): void {
    const length = slotLength * (bodies.length + 1);
    if (length > this.motion.length)
      [this.motion, this.mending] = [withRoom(this.motion, length), withRoom(this.mending, length)];
    const { motion, mending } = this;
    for (let n = 0; n < bodies.length; n++) {
      const body = bodies[n];
      const slot = (body.slot = slotLength * (n + 1));
      for (let part = 0; part < 6; part++) {
        motion[slot + part] = body.motion[part];
        mending[slot + part] = 0;
      }
      motion[slot + 6] = body.inverseMass;
      // A hull's place is not for this to change.
      mending[slot + 6] = body.isHull ? 0 : body.inverseMass;
    }
    this.count = 0;
  }

  /** Writes a row, and gives how fast an impulse of 1 along it would part the two. */
  private setRow(row: number, a: Rigid, b: Rigid | undefined, x: number, y: number, z: number): number {
    const { rows, arms } = this;
    rows[row + DIRECTION] = x;
    rows[row + DIRECTION + 1] = y;
    rows[row + DIRECTION + 2] = z;
    rows[row + IMPULSE] = 0;
    let response = 0;
    for (let side = 0; side < (b ? 6 : 3); side += 3) {
      const body = side === 0 ? a : b!;
      const turn = row + TURN_A + side;
      const momentX = (rows[row + MOMENT_A + side] = arms[side + 1] * z - arms[side + 2] * y);
      const momentY = (rows[row + MOMENT_A + side + 1] = arms[side + 2] * x - arms[side] * z);
      const momentZ = (rows[row + MOMENT_A + side + 2] = arms[side] * y - arms[side + 1] * x);
      rows[turn] = rows[turn + 1] = rows[turn + 2] = 0;
      body.addTurning(momentX, momentY, momentZ, rows, turn);
      response += body.inverseMass + momentX * rows[turn] + momentY * rows[turn + 1] + momentZ * rows[turn + 2];
    }
    return response;
  }

  /** Adds contact `n` of a list's numbers. Without `b`, it is with the rock. `far` is b's end of it, if that is elsewhere. */
  add(
    a: Rigid,
    b: Rigid | undefined,
    numbers: Float64Array,
    n: number,
    friction: number,
    bounce: number,
    far?: Float64Array,
  ): void {
    const contact = LENGTH * this.count;
    if (contact + LENGTH > this.rows.length) {
      this.rows = withRoom(this.rows, contact + LENGTH);
      this.slots = withRoom(this.slots, 2 * Math.ceil(this.rows.length / LENGTH));
    }
    const { rows, arms, slots } = this;
    const at = CONTACT_LENGTH * n;
    slots[2 * this.count] = a.slot;
    slots[2 * this.count++ + 1] = b ? b.slot : 0;
    arms[0] = numbers[at] - a.x;
    arms[1] = numbers[at + 1] - a.y;
    arms[2] = numbers[at + 2] - a.z;
    if (b) {
      arms[3] = (far ? far[0] : numbers[at]) - b.x;
      arms[4] = (far ? far[1] : numbers[at + 1]) - b.y;
      arms[5] = (far ? far[2] : numbers[at + 2]) - b.z;
    }
    const x = numbers[at + 3];
    const y = numbers[at + 4];
    const z = numbers[at + 5];
    rows[contact + MASS] = 1 / this.setRow(contact, a, b, x, y, z);
    rows[contact + GAP] = numbers[at + 6];
    rows[contact + APPROACH] = -this.speedAlong(contact, a.slot, b ? b.slot : 0, this.motion);
    rows[contact + FRICTION] = friction;
    rows[contact + BOUNCE] = bounce;
    rows[contact + PUSH] = 0;
    // The tangents' rows are written only if the contact comes to bear any weight.
    rows[contact + ROW + MASS] = 0;
    for (let part = 0; part < 6; part++) rows[contact + ROW + part] = arms[part];
    this.bodies[2 * this.count - 2] = a;
    this.bodies[2 * this.count - 1] = b;
  }

  private setTangents(n: number): void {
    const { rows, arms } = this;
    const contact = LENGTH * n;
    const a = this.bodies[2 * n]!;
    const b = this.bodies[2 * n + 1];
    for (let part = 0; part < 6; part++) arms[part] = rows[contact + ROW + part];
    const x = rows[contact];
    const y = rows[contact + 1];
    const z = rows[contact + 2];
    // Two unit vectors at right angles to the normal and to each other, with no square root.
    const sign = y < 0 ? -1 : 1;
    const bend = -1 / (sign + y);
    const first = this.setRow(contact + ROW, a, b, 1 + sign * x * x * bend, -sign * x, sign * x * z * bend);
    const second = this.setRow(contact + 2 * ROW, a, b, x * z * bend, -z, sign + z * z * bend);
    // One mass for both, so that friction acts straight against the sliding.
    rows[contact + ROW + MASS] = 1 / Math.max(first, second);
  }

  /** How fast the two are parting along a row. */
  private speedAlong(row: number, a: number, b: number, motion: Float64Array): number {
    const { rows } = this;
    const speed =
      rows[row] * motion[a] +
      rows[row + 1] * motion[a + 1] +
      rows[row + 2] * motion[a + 2] +
      rows[row + MOMENT_A] * motion[a + 3] +
      rows[row + MOMENT_A + 1] * motion[a + 4] +
      rows[row + MOMENT_A + 2] * motion[a + 5];
    if (b === 0) return speed;
    return (
      speed -
      (rows[row] * motion[b] +
        rows[row + 1] * motion[b + 1] +
        rows[row + 2] * motion[b + 2] +
        rows[row + MOMENT_B] * motion[b + 3] +
        rows[row + MOMENT_B + 1] * motion[b + 4] +
        rows[row + MOMENT_B + 2] * motion[b + 5])
    );
  }

  private pushBody(row: number, turn: number, slot: number, impulse: number, motion: Float64Array): void {
    const { rows } = this;
    const change = impulse * motion[slot + 6];
    motion[slot] += change * rows[row];
    motion[slot + 1] += change * rows[row + 1];
    motion[slot + 2] += change * rows[row + 2];
    motion[slot + 3] += impulse * rows[row + turn];
    motion[slot + 4] += impulse * rows[row + turn + 1];
    motion[slot + 5] += impulse * rows[row + turn + 2];
  }

  private push(row: number, a: number, b: number, impulse: number, motion: Float64Array): void {
    this.pushBody(row, TURN_A, a, impulse, motion);
    if (b !== 0) this.pushBody(row, TURN_B, b, -impulse, motion);
  }

  /** Pushes until the two part at `least` or faster. The total, kept at `total`, never pulls. Gives the change in speed. */
  private limit(n: number, least: number, total: number, motion: Float64Array): number {
    const { rows, slots } = this;
    const contact = LENGTH * n;
    const wanted = (least - this.speedAlong(contact, slots[2 * n], slots[2 * n + 1], motion)) * rows[contact + MASS];
    const impulse = Math.max(wanted, -rows[contact + total]);
    if (impulse === 0) return 0;
    rows[contact + total] += impulse;
    this.push(contact, slots[2 * n], slots[2 * n + 1], impulse, motion);
    return Math.abs(impulse) / rows[contact + MASS];
  }

  /** Coulomb's friction. Gives the change in speed. */
  private rub(n: number): number {
    const { rows, slots, motion } = this;
    const first = LENGTH * n + ROW;
    const second = first + ROW;
    const most = rows[LENGTH * n + FRICTION] * rows[LENGTH * n + IMPULSE];
    if (rows[first + MASS] === 0) {
      if (most === 0) return 0;
      this.setTangents(n);
    }
    const a = slots[2 * n];
    const b = slots[2 * n + 1];
    const mass = rows[first + MASS];
    const across = rows[first + IMPULSE] - mass * this.speedAlong(first, a, b, motion);
    const along = rows[second + IMPULSE] - mass * this.speedAlong(second, a, b, motion);
    const square = across * across + along * along;
    const scale = square > most * most ? most / Math.sqrt(square) : 1;
    const moreAcross = scale * across - rows[first + IMPULSE];
    const moreAlong = scale * along - rows[second + IMPULSE];
    rows[first + IMPULSE] += moreAcross;
    rows[second + IMPULSE] += moreAlong;
    this.push(first, a, b, moreAcross, motion);
    this.push(second, a, b, moreAlong, motion);
    return (Math.abs(moreAcross) + Math.abs(moreAlong)) / mass;
  }

  /** Iterates until no speed changes by more than `tolerance`, or `most` times. */
  solve(seconds: number, tolerance: number, most: number): void {
    const { rows, count, motion, mending } = this;
    const rate = 1 / seconds;
    for (let pass = 0, change = Infinity; pass < most && change > tolerance; pass++) {
      change = 0;
      for (let n = 0; n < count; n++) {
        const pressed = this.limit(n, Math.min(0, -rate * rows[LENGTH * n + GAP]), IMPULSE, motion);
        change = Math.max(change, pressed, this.rub(n));
      }
    }
    let deepest = 0;
    for (let n = 0; n < count; n++) deepest = Math.min(deepest, rows[LENGTH * n + GAP]);
    for (let pass = 0, change = Infinity; deepest < -SLOP && pass < most / 2 && change > 4 * tolerance; pass++) {
      change = 0;
      for (let n = 0; n < count; n++) {
        const overlap = -rows[LENGTH * n + GAP] - SLOP;
        change = Math.max(
          change,
          this.limit(n, Math.min(FASTEST_MENDING, rate * overlap * (overlap > 0 ? MENDING : 1)), PUSH, mending),
        );
      }
    }
  }

  /** Call it once the bodies have been moved: those that have just struck something then leave it. */
  bounce(): void {
    const { rows, count, motion } = this;
    for (let pass = 0, change = Infinity; pass < 8 && change > 1e-3; pass++) {
      change = 0;
      for (let n = 0; n < count; n++) {
        const contact = LENGTH * n;
        if (pass === 0) rows[contact + PUSH] = 0;
        const speed = this.impactSpeed(n);
        if (speed > 0) change = Math.max(change, this.limit(n, rows[contact + BOUNCE] * speed, PUSH, motion));
      }
    }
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
