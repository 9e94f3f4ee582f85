// Lays out one step of an island for the kernel in simd/solver.ts, and moves its bodies by the result.
import { clamp, perAxis, type Vec3 } from '../../math/vector.js';
import { loadKernels, type Heap } from '../../wasm/heap.js';
import { wasm, type Kernels } from '../simd.generated.js';
import * as layout from '../simd/layout.js';
import type { ContactList } from './contact-list.js';
import { accelerate, type Fluids } from './fluid-forces.js';
import { weighBearers, type Touch } from './load-bearing.js';
import type { Rigid } from './rigid.js';

// Local copies: V8 inlines a module's own constants, but looks up imported ones on every use.
const { INVERSE_MASS, INVERSE_INERTIA, CENTER, PATH, BODY_LENGTH, CONTACT_LENGTH, ROW_LENGTH } = layout;
const { FIRST, SECOND, CONTACTS, FRICTION, BOUNCE, IMPULSE, IMPACT, HARDEST, TOUCH_LENGTH } = layout;

const runSolver = loadKernels<Kernels>(wasm);

/** Metres and radians a second. */
export const MAX_SPEED = 300;
export const MAX_SPIN = 200;
/** The slope on which a ball just stays. */
const ROLLING_RESISTANCE = 0.01;

/** The hardest contact of a pair in a step. Without `b`, it is with the rock. The normal points toward `a`. */
export type OnImpact = (a: Rigid, b: Rigid | undefined, point: Vec3, normal: Vec3, speed: number) => void;

const lengthAt = (numbers: Float64Array, at: number): number =>
  Math.sqrt(numbers[at] * numbers[at] + numbers[at + 1] * numbers[at + 1] + numbers[at + 2] * numbers[at + 2]);

/** Shortens the vector at `at` to a length of `most`. */
export function limit(motion: Float64Array, at: number, most: number): void {
  const size = lengthAt(motion, at);
  if (size > most) for (let axis = 0; axis < 3; axis++) motion[at + axis] *= most / size;
}

/** What tumbles needs less precision than what must stand still, and a large heap can afford much only as it settles. */
function passesFor(contacts: number, fastest: number): number {
  const visits = clamp(40_000 / (fastest * fastest), 2400, 60_000);
  return clamp(Math.min(visits / contacts, 4 + 24 / fastest), 4, 64);
}

function writeBody(body: Rigid, numbers: Float64Array, at: number): void {
  const { motion, inverseInertia, lightness } = body;
  const inverseMass = lightness * body.inverseMass;
  for (let part = 0; part < 6; part++) {
    numbers[at + part] = motion[part];
    numbers[at + INVERSE_INERTIA + part] = lightness * inverseInertia[part];
    numbers[at + PATH + part] = 0;
  }
  numbers[at + INVERSE_MASS] = inverseMass;
  // A hull's place is not for this to change.
  numbers[at + PATH + INVERSE_MASS] = body.isHull ? 0 : inverseMass;
  numbers[at + CENTER] = body.x;
  numbers[at + CENTER + 1] = body.y;
  numbers[at + CENTER + 2] = body.z;
}

function resistRolling(body: Rigid, impulse: number, numbers: Float64Array, rock: number): void {
  body.isSupported = true;
  const { radius, inverseInertia } = body.shape;
  if (radius === 0) return;
  const spin = rock + body.slot + 3;
  const lost = ROLLING_RESISTANCE * impulse * radius * numbers[rock + body.slot + INVERSE_MASS] * inverseInertia[1];
  limit(numbers, spin, Math.max(0, lengthAt(numbers, spin) - lost));
}

export class Solver {
  /** Reused from step to step. The first `touchCount` are in use. */
  private readonly touches: Touch[] = [];
  private touchCount = 0;
  private contactCount = 0;

  constructor(
    private readonly contacts: ContactList,
    private readonly fluids: Fluids,
    private readonly onImpact: OnImpact,
  ) {}

  clear(): void {
    this.touchCount = this.contactCount = 0;
  }

  /** Adds the list's contacts from `first` up to `end`. Without `b`, they are with the rock. */
  add(a: Rigid, b: Rigid | undefined, first: number, end: number, isLine = false): void {
    if (first === end) return;
    const touch = (this.touches[this.touchCount++] ??= { a, b, first, end, isLine });
    touch.a = a;
    touch.b = b;
    touch.first = first;
    touch.end = end;
    touch.isLine = isLine;
    this.contactCount += end - first;
  }

  private writeTouches(numbers: Float64Array, at: number): void {
    const contacts = this.contacts.numbers;
    for (let n = 0; n < this.touchCount; n++) {
      const { a, b, first, end, isLine } = this.touches[n];
      numbers[at + FIRST] = a.slot;
      numbers[at + SECOND] = b ? b.slot : 0;
      numbers[at + CONTACTS] = end - first;
      numbers[at + FRICTION] = isLine ? 0 : b ? Math.sqrt(a.friction * b.friction) : a.isHull ? 0 : a.friction;
      numbers[at + BOUNCE] = isLine ? 0 : b && b.bounce > a.bounce ? b.bounce : a.bounce;
      at += TOUCH_LENGTH;
      for (let from = CONTACT_LENGTH * first; from < CONTACT_LENGTH * end; from++) numbers[at++] = contacts[from];
    }
  }

  private readTouches(numbers: Float64Array, rock: number, at: number): void {
    for (let n = 0; n < this.touchCount; n++) {
      const { a, b, first, end, isLine } = this.touches[n];
      const impulse = isLine ? 0 : numbers[at + IMPULSE];
      if (impulse > 0) resistRolling(a, impulse, numbers, rock);
      if (impulse > 0 && b) resistRolling(b, impulse, numbers, rock);
      if (impulse > 0 && numbers[at + IMPACT] > 0) {
        const from = at + TOUCH_LENGTH + CONTACT_LENGTH * numbers[at + HARDEST];
        // A contact is found before the body has closed the gap, and the rock does not move.
        const gap = b ? 0 : numbers[from + 6];
        const point = perAxis((axis) => numbers[from + axis] - gap * numbers[from + 3 + axis]);
        this.onImpact(a, b, point, [numbers[from + 3], numbers[from + 4], numbers[from + 5]], numbers[at + IMPACT]);
      }
      at += TOUCH_LENGTH + CONTACT_LENGTH * (end - first);
    }
  }

  private stepOn(heap: Heap<Kernels>, bodies: readonly Rigid[], seconds: number, fastest: number): void {
    const { contactCount: count } = this;
    const bodiesLength = BODY_LENGTH * (bodies.length + 1);
    const inputLength = bodiesLength + TOUCH_LENGTH * this.touchCount + CONTACT_LENGTH * count;
    // These three count doubles, and the kernel's addresses bytes.
    const rock = heap.allocate(8 * (inputLength + ROW_LENGTH * count)) >> 3;
    const touches = rock + bodiesLength;
    const rows = rock + inputLength;
    const { doubles: numbers, kernels } = heap;
    for (let part = 0; part < BODY_LENGTH; part++) numbers[rock + part] = 0;
    for (let n = 0; n < bodies.length; n++)
      writeBody(bodies[n], numbers, rock + (bodies[n].slot = BODY_LENGTH * (n + 1)));
    this.writeTouches(numbers, touches);
    const end = count > 0 ? kernels.prepare(8 * rock, 8 * touches, 8 * rows) : 0;
    for (const body of bodies) if (!body.isHull) accelerate(body, this.fluids, numbers, rock + body.slot, seconds);
    const passes = passesFor(count, fastest);
    if (count > 0) kernels.solve(8 * rock, 8 * touches, 8 * rows, end, 1 / seconds, 2e-4 + 0.004 * fastest, passes);
    this.readTouches(numbers, rock, touches);
    for (const body of bodies) {
      const at = rock + body.slot;
      const path = count > 0 ? at + PATH : at;
      body.advance(numbers, path, seconds);
      body.speed = lengthAt(numbers, path) + lengthAt(numbers, path + 3) * body.shape.reach;
      limit(numbers, at, MAX_SPEED);
      limit(numbers, at + 3, MAX_SPIN);
      for (let part = 0; part < 6; part++) body.motion[part] = numbers[at + part];
      body.orient();
    }
  }

  /** Moves bodies through a step, with the contacts that have been added. `fastest` is their greatest speed. */
  step(bodies: readonly Rigid[], seconds: number, fastest: number): void {
    weighBearers(bodies, this.touches, this.touchCount, this.contacts.numbers);
    runSolver((heap) => this.stepOn(heap, bodies, seconds, fastest));
  }
}
