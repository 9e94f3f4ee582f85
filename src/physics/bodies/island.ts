// Steps bodies that touch each other, or are tied together, through one tick.
import type { ReadonlyVec3, Vec3 } from '../../math/vector.js';
import type { BrickReader } from '../../terrain/bricks.js';
import { CONTACT_LENGTH, ContactList } from './contact-list.js';
import { accelerate, GRAVITY, type Fluids } from './fluid-forces.js';
import { addPairContacts } from './pair-contacts.js';
import { TOUCHING, type Rigid } from './rigid.js';
import { RockContacts } from './rock-contacts.js';
import { Solver } from './solver.js';

/** Metres that anything moves in a step, so that it cannot cross a wall a metre thick unseen. A tick has as many as that takes. */
export const LONGEST_STEP = 0.35;
const MOST_STEPS = 16;
/** Metres and radians a second. */
export const MAX_SPEED = 300;
const MAX_SPIN = 200;
/** The slope on which a ball just stays. */
const ROLLING_RESISTANCE = 0.01;

/** Two bodies that may touch. Unless either is fast, their contacts for the first step have been found already. */
export interface Pair {
  readonly a: Rigid;
  readonly b: Rigid;
  readonly first: number;
  readonly end: number;
}

/** A line between two points, each in its body's own frame. Without `b`, the second is fixed in the world. */
export interface Line {
  readonly a: Rigid;
  readonly b: Rigid | undefined;
  readonly onA: ReadonlyVec3;
  readonly onB: ReadonlyVec3;
  readonly length: number;
}

export interface Island {
  readonly bodies: Rigid[];
  readonly pairs: Pair[];
  readonly lines: Line[];
}

/** The hardest contact of a pair in a step. Without `b`, it is with the rock. The normal points toward `a`. */
export type OnImpact = (a: Rigid, b: Rigid | undefined, point: Vec3, normal: Vec3, speed: number) => void;

export function setTravel(body: Rigid, seconds: number): void {
  body.stepSeconds = seconds;
  body.travel = (body.sweepSpeed + GRAVITY * seconds) * seconds + TOUCHING;
}

/** Metres by which two bodies may close in a step. Those that go along together need look no further than those at rest. */
export function marginOf(a: Rigid, b: Rigid): number {
  const x = a.motion[0] - b.motion[0];
  const y = a.motion[1] - b.motion[1];
  const z = a.motion[2] - b.motion[2];
  return (Math.sqrt(x * x + y * y + z * z) + a.turningSpeed + b.turningSpeed) * a.stepSeconds + TOUCHING;
}

function limit(motion: Float64Array, at: number, most: number): number {
  const size = Math.sqrt(motion[at] * motion[at] + motion[at + 1] * motion[at + 1] + motion[at + 2] * motion[at + 2]);
  if (size > most) for (let axis = 0; axis < 3; axis++) motion[at + axis] *= most / size;
  return size;
}

export class IslandStepper {
  readonly contacts = new ContactList();
  readonly rock: RockContacts;
  private readonly solver = new Solver();
  private readonly far = new Float64Array(3);
  /** For each thing that touches another in this step: the two, and where its contacts end in the solver and begin in the list. */
  private readonly touching: (Rigid | undefined)[] = [];
  private readonly ranges: number[] = [];
  private touchCount = 0;

  constructor(
    ground: BrickReader,
    private readonly fluids: Fluids,
    private readonly onImpact: OnImpact,
  ) {
    this.rock = new RockContacts(ground, this.contacts);
  }

  private addContacts(a: Rigid, b: Rigid | undefined, first: number, end: number): void {
    if (first === end) return;
    const { solver, touching, ranges } = this;
    solver.add(a, b, this.contacts.numbers, first, end);
    const at = 2 * this.touchCount++;
    touching[at] = a;
    touching[at + 1] = b;
    ranges[at] = solver.count;
    ranges[at + 1] = end;
  }

  /** A line is a contact turned inside out: it keeps its ends from parting. */
  private addLine({ a, b, onA, onB, length }: Line): void {
    const { far, contacts } = this;
    a.turnOut(...onA, far);
    const [x, y, z] = [a.x + far[0], a.y + far[1], a.z + far[2]];
    if (b) b.turnOut(...onB, far);
    far.set(b ? [b.x + far[0], b.y + far[1], b.z + far[2]] : onB);
    const span = Math.sqrt((far[0] - x) * (far[0] - x) + (far[1] - y) * (far[1] - y) + (far[2] - z) * (far[2] - z));
    if (span === 0) return;
    contacts.add(x, y, z, (far[0] - x) / span, (far[1] - y) / span, (far[2] - z) / span, length - span);
    this.solver.add(a, b, contacts.numbers, contacts.count - 1, contacts.count, far);
    a.isSupported ||= span > length - TOUCHING;
    if (b) b.isSupported ||= span > length - TOUCHING;
  }

  private gather({ bodies, pairs, lines }: Island, isFirstStep: boolean): void {
    const { contacts } = this;
    this.solver.begin(bodies);
    this.touchCount = 0;
    for (const body of bodies) {
      const first = contacts.count;
      this.rock.add(body);
      this.addContacts(body, undefined, first, contacts.count);
    }
    for (const { a, b, first, end } of pairs) {
      const start = contacts.count;
      if (isFirstStep && first < end) this.addContacts(a, b, first, end);
      else {
        addPairContacts(a, b, marginOf(a, b), contacts);
        this.addContacts(a, b, start, contacts.count);
      }
    }
    for (const line of lines) this.addLine(line);
  }

  private resistRolling(body: Rigid | undefined, impulse: number): void {
    if (!body) return;
    body.isSupported = true;
    if (body.shape.radius === 0) return;
    const { motion } = this.solver;
    const spin = limit(motion, body.slot + 3, Infinity);
    const lost = ROLLING_RESISTANCE * impulse * body.shape.radius * body.inverseMass * body.shape.inverseInertia[1];
    limit(motion, body.slot + 3, Math.max(0, spin - lost));
  }

  private reportContacts(): void {
    const { solver, touching, ranges } = this;
    for (let at = 0, n = 0; at < 2 * this.touchCount; at += 2) {
      let impulse = 0;
      let hardest = n;
      for (; n < ranges[at]; n++) {
        impulse += solver.impulseOf(n);
        if (solver.impactSpeed(n) > solver.impactSpeed(hardest)) hardest = n;
      }
      if (impulse === 0) continue;
      this.resistRolling(touching[at], impulse);
      this.resistRolling(touching[at + 1], impulse);
      const speed = solver.impactSpeed(hardest);
      if (speed === 0) continue;
      const { numbers } = this.contacts;
      const from = CONTACT_LENGTH * (ranges[at + 1] - (n - hardest));
      const point: Vec3 = [numbers[from], numbers[from + 1], numbers[from + 2]];
      this.onImpact(
        touching[at]!,
        touching[at + 1],
        point,
        [numbers[from + 3], numbers[from + 4], numbers[from + 5]],
        speed,
      );
    }
  }

  private step(island: Island, seconds: number, isFirstStep: boolean, fastest: number): void {
    const { solver } = this;
    const { bodies } = island;
    this.gather(island, isFirstStep);
    const { motion, mending, count } = solver;
    for (const body of bodies) if (!body.isHull) accelerate(body, this.fluids, motion, body.slot, seconds);
    // What tumbles needs less precision than what must stand still, and a large heap cannot afford much.
    if (count > 0)
      solver.solve(seconds, 2e-4 + 0.004 * fastest, Math.max(4, Math.min(64, 2400 / count, 4 + 12 / fastest)));
    for (const body of bodies) {
      const { slot } = body;
      for (let part = slot; part < slot + 6; part++) mending[part] += motion[part];
      body.advance(mending, slot, seconds);
      body.speed = limit(mending, slot, Infinity) + limit(mending, slot + 3, Infinity) * body.shape.reach;
    }
    if (count > 0) solver.bounce();
    this.reportContacts();
    for (const body of bodies) {
      limit(motion, body.slot, MAX_SPEED);
      limit(motion, body.slot + 3, MAX_SPIN);
      for (let part = 0; part < 6; part++) body.motion[part] = motion[body.slot + part];
      body.orient();
    }
  }

  /** Each body's `travel` must be set for the whole tick. */
  advance(island: Island, seconds: number): void {
    const { contacts } = this;
    const kept = contacts.count;
    let furthest = 0;
    for (const body of island.bodies) {
      furthest = Math.max(furthest, body.travel);
      body.isSupported = false;
    }
    const steps = Math.min(MOST_STEPS, Math.ceil(furthest / LONGEST_STEP));
    for (let step = 0; step < steps; step++) {
      if (steps > 1) for (const body of island.bodies) setTravel(body, seconds / steps);
      this.step(island, seconds / steps, step === 0, Math.max(0, (furthest - TOUCHING) / seconds - GRAVITY * seconds));
      contacts.count = kept;
    }
  }
}
