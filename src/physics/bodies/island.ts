// Steps bodies that touch each other, or are tied together, through one tick.
import { GRAVITY } from '../../math/gravity.js';
import type { ReadonlyVec3 } from '../../math/vector.js';
import type { BrickReader } from '../../terrain/bricks.js';
import { ContactList } from './contact-list.js';
import type { Fluids } from './fluid-forces.js';
import { addPairContacts } from './pair-contacts.js';
import { TOUCHING, type Rigid } from './rigid.js';
import { RockContacts } from './rock-contacts.js';
import { Solver, type OnImpact } from './solver.js';

/** Metres that anything moves in a step, so that it cannot cross a wall a metre thick unseen. A tick has as many as that takes. */
export const LONGEST_STEP = 0.35;
const MOST_STEPS = 16;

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

export class IslandStepper {
  readonly contacts = new ContactList();
  readonly rock: RockContacts;
  private readonly solver: Solver;
  private readonly far = new Float64Array(3);

  constructor(ground: BrickReader, fluids: Fluids, onImpact: OnImpact) {
    this.rock = new RockContacts(ground, this.contacts);
    this.solver = new Solver(this.contacts, fluids, onImpact);
  }

  /** A line is a contact turned inside out: it keeps its ends from parting. It pulls along itself, so one point serves both. */
  private addLine({ a, b, onA, onB, length }: Line): void {
    const { far, contacts } = this;
    a.turnOut(...onA, far);
    const [x, y, z] = [a.x + far[0], a.y + far[1], a.z + far[2]];
    if (b) b.turnOut(...onB, far);
    far.set(b ? [b.x + far[0], b.y + far[1], b.z + far[2]] : onB);
    const span = Math.sqrt((far[0] - x) * (far[0] - x) + (far[1] - y) * (far[1] - y) + (far[2] - z) * (far[2] - z));
    if (span === 0) return;
    contacts.add(x, y, z, (far[0] - x) / span, (far[1] - y) / span, (far[2] - z) / span, length - span);
    this.solver.add(a, b, contacts.count - 1, contacts.count, true);
    a.isSupported ||= span > length - TOUCHING;
    if (b) b.isSupported ||= span > length - TOUCHING;
  }

  private gather({ bodies, pairs, lines }: Island, isFirstStep: boolean): void {
    const { contacts, solver } = this;
    solver.clear();
    for (const body of bodies) {
      const first = contacts.count;
      this.rock.add(body);
      solver.add(body, undefined, first, contacts.count);
    }
    for (const { a, b, first, end } of pairs) {
      const start = contacts.count;
      if (isFirstStep && first < end) solver.add(a, b, first, end);
      else {
        addPairContacts(a, b, marginOf(a, b), contacts);
        solver.add(a, b, start, contacts.count);
      }
    }
    for (const line of lines) this.addLine(line);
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
    const fastest = Math.max(0, (furthest - TOUCHING) / seconds - GRAVITY * seconds);
    for (let step = 0; step < steps; step++) {
      if (steps > 1) for (const body of island.bodies) setTravel(body, seconds / steps);
      this.gather(island, step === 0);
      this.solver.step(island.bodies, seconds / steps, fastest);
      contacts.count = kept;
    }
  }
}
