// A row is one contact as the solver works on it. Its two bodies go in the two lanes of each vector.
import { CENTER, INVERSE_INERTIA, INVERSE_MASS } from './layout';

// Bytes. The first three are vectors: the point's offsets from the bodies' centres.
const ARM_X = 0;
const ARM_Y = 16;
const ARM_Z = 32;
/** The addresses of the two bodies. */
const BODIES = 48;
const NORMAL = 56;
/** Kilograms that an impulse meets along the normal, and about as much across it. */
const MASS = 80;
const RUBBING_MASS = 88;
export const ROW_FRICTION = 96;
/** The least speed at which the two must part in the current pass, and the impulse so far to that end. */
export const LEAST = 104;
export const TOTAL = 112;
/** Friction's impulse so far. */
const RUBBING = 120;
export const GAP = 144;
/** Metres a second at which the two were closing before the step. */
export const APPROACH = 152;
export const ROW_BOUNCE = 160;

function both(a: usize, b: usize, field: i32): v128 {
  return v128.load_lane<u64>(a + 8 * field, v128.load_splat<u64>(b + 8 * field), 0);
}

function addToBoth(a: usize, b: usize, hasSecond: bool, field: i32, change: v128): void {
  const sum = f64x2.add(both(a, b, field), change);
  v128.store_lane<u64>(a + 8 * field, sum, 0);
  if (hasSecond) v128.store_lane<u64>(b + 8 * field, sum, 1);
}

/** One part of a cross product. */
function cross(a: v128, b: v128, c: v128, d: v128): v128 {
  return f64x2.sub(f64x2.mul(a, b), f64x2.mul(c, d));
}

function dot(x: v128, y: v128, z: v128, otherX: v128, otherY: v128, otherZ: v128): v128 {
  return f64x2.add(f64x2.add(f64x2.mul(x, otherX), f64x2.mul(y, otherY)), f64x2.mul(z, otherZ));
}

function sumOf(lanes: v128): f64 {
  return f64x2.extract_lane(lanes, 0) + f64x2.extract_lane(lanes, 1);
}

/** One row of the bodies' inverse inertias times a vector. */
function turning(a: usize, b: usize, axis: i32, x: v128, y: v128, z: v128): v128 {
  return dot(
    both(a, b, INVERSE_INERTIA + (axis === 0 ? 0 : 2 + axis)),
    both(a, b, INVERSE_INERTIA + (axis === 1 ? 1 : 3 + axis)),
    both(a, b, INVERSE_INERTIA + (axis === 2 ? 2 : 4 + axis)),
    x,
    y,
    z,
  );
}

/** How fast the first body's point goes along an axis, seen from the second's. `a` and `b` are where their velocities are. */
function relativeSpeed(row: usize, a: usize, b: usize, axis: i32): f64 {
  const next = (axis + 1) % 3;
  const last = (axis + 2) % 3;
  const turn = cross(
    both(a, b, 3 + next),
    v128.load(row + 16 * last),
    both(a, b, 3 + last),
    v128.load(row + 16 * next),
  );
  const speeds = f64x2.add(both(a, b, axis), turn);
  return f64x2.extract_lane(speeds, 0) - f64x2.extract_lane(speeds, 1);
}

/** Fills in a row's bodies, geometry, masses and approach. */
export function prepareRow(row: usize, contact: usize, a: usize, b: usize): void {
  const x = f64x2.sub(v128.load_splat<f64>(contact), both(a, b, CENTER));
  const y = f64x2.sub(v128.load_splat<f64>(contact, 8), both(a, b, CENTER + 1));
  const z = f64x2.sub(v128.load_splat<f64>(contact, 16), both(a, b, CENTER + 2));
  const normalX = v128.load_splat<f64>(contact, 24);
  const normalY = v128.load_splat<f64>(contact, 32);
  const normalZ = v128.load_splat<f64>(contact, 40);
  v128.store(row, x, ARM_X);
  v128.store(row, y, ARM_Y);
  v128.store(row, z, ARM_Z);
  store<usize>(row, a, BODIES);
  store<usize>(row, b, BODIES + 4);
  v128.store(row, v128.load(contact, 24), NORMAL);
  v128.store_lane<u64>(row, normalZ, 0, NORMAL + 16);
  store<f64>(row, load<f64>(contact, 48), GAP);

  // How fast a unit impulse parts them: along the normal, and summed over all three axes.
  const inverseMass = sumOf(both(a, b, INVERSE_MASS));
  const momentX = cross(y, normalZ, z, normalY);
  const momentY = cross(z, normalX, x, normalZ);
  const momentZ = cross(x, normalY, y, normalX);
  const along = inverseMass + inertiaAlong(a, b, momentX, momentY, momentZ);
  const trace = f64x2.add(
    f64x2.add(both(a, b, INVERSE_INERTIA), both(a, b, INVERSE_INERTIA + 1)),
    both(a, b, INVERSE_INERTIA + 2),
  );
  const all = 3 * inverseMass + sumOf(f64x2.mul(trace, dot(x, y, z, x, y, z))) - inertiaAlong(a, b, x, y, z);
  store<f64>(row, 1 / along, MASS);
  // One mass for every way across, so that friction acts straight against the sliding. This much never overshoots.
  store<f64>(row, 1 / (0.7 * (all - along)), RUBBING_MASS);
  const parting =
    relativeSpeed(row, a, b, 0) * load<f64>(row, NORMAL) +
    relativeSpeed(row, a, b, 1) * load<f64>(row, NORMAL + 8) +
    relativeSpeed(row, a, b, 2) * load<f64>(row, NORMAL + 16);
  store<f64>(row, -parting, APPROACH);
}

function inertiaAlong(a: usize, b: usize, x: v128, y: v128, z: v128): f64 {
  return sumOf(dot(turning(a, b, 0, x, y, z), turning(a, b, 1, x, y, z), turning(a, b, 2, x, y, z), x, y, z));
}

/** Forgets a row's impulses, and sets the least speed at which it must part. */
export function restart(row: usize, least: f64): void {
  store<f64>(row, least, LEAST);
  v128.store(row, f64x2.splat(0), TOTAL);
  v128.store(row, f64x2.splat(0), RUBBING + 8);
}

/** The second body gets the opposite. `motion` is where in a body the velocities are, in bytes. */
function applyImpulse(row: usize, a: usize, b: usize, hasSecond: bool, motion: usize, x: f64, y: f64, z: f64): void {
  const signs = f64x2(1, -1);
  const pushX = f64x2.mul(f64x2.splat(x), signs);
  const pushY = f64x2.mul(f64x2.splat(y), signs);
  const pushZ = f64x2.mul(f64x2.splat(z), signs);
  const momentX = cross(v128.load(row, ARM_Y), pushZ, v128.load(row, ARM_Z), pushY);
  const momentY = cross(v128.load(row, ARM_Z), pushX, v128.load(row, ARM_X), pushZ);
  const momentZ = cross(v128.load(row, ARM_X), pushY, v128.load(row, ARM_Y), pushX);
  const first = a + motion;
  const second = b + motion;
  const inverseMass = both(first, second, INVERSE_MASS);
  addToBoth(first, second, hasSecond, 0, f64x2.mul(inverseMass, pushX));
  addToBoth(first, second, hasSecond, 1, f64x2.mul(inverseMass, pushY));
  addToBoth(first, second, hasSecond, 2, f64x2.mul(inverseMass, pushZ));
  addToBoth(first, second, hasSecond, 3, turning(a, b, 0, momentX, momentY, momentZ));
  addToBoth(first, second, hasSecond, 4, turning(a, b, 1, momentX, momentY, momentZ));
  addToBoth(first, second, hasSecond, 5, turning(a, b, 2, momentX, momentY, momentZ));
}

/** Pushes at a contact until it parts at its least speed, with Coulomb's friction. Gives whether a speed changed by more than `tolerance`. */
export function relax(row: usize, rock: usize, motion: usize, tolerance: f64): bool {
  const a = load<usize>(row, BODIES);
  const b = load<usize>(row, BODIES + 4);
  const speedX = relativeSpeed(row, a + motion, b + motion, 0);
  const speedY = relativeSpeed(row, a + motion, b + motion, 1);
  const speedZ = relativeSpeed(row, a + motion, b + motion, 2);
  const x = load<f64>(row, NORMAL);
  const y = load<f64>(row, NORMAL + 8);
  const z = load<f64>(row, NORMAL + 16);
  const parting = speedX * x + speedY * y + speedZ * z;
  const before = load<f64>(row, TOTAL);
  let total = before + (load<f64>(row, LEAST) - parting) * load<f64>(row, MASS);
  if (total <= 0) {
    if (before === 0) return false;
    total = 0;
  }
  store<f64>(row, total, TOTAL);

  const mass = load<f64>(row, RUBBING_MASS);
  let rubX = load<f64>(row, RUBBING) - mass * (speedX - parting * x);
  let rubY = load<f64>(row, RUBBING + 8) - mass * (speedY - parting * y);
  let rubZ = load<f64>(row, RUBBING + 16) - mass * (speedZ - parting * z);
  const most = load<f64>(row, ROW_FRICTION) * total;
  const square = rubX * rubX + rubY * rubY + rubZ * rubZ;
  if (square > most * most) {
    const scale = most > 0 ? most / sqrt(square) : 0;
    rubX *= scale;
    rubY *= scale;
    rubZ *= scale;
  }
  const pushX = (total - before) * x + rubX - load<f64>(row, RUBBING);
  const pushY = (total - before) * y + rubY - load<f64>(row, RUBBING + 8);
  const pushZ = (total - before) * z + rubZ - load<f64>(row, RUBBING + 16);
  store<f64>(row, rubX, RUBBING);
  store<f64>(row, rubY, RUBBING + 8);
  store<f64>(row, rubZ, RUBBING + 16);
  applyImpulse(row, a, b, b !== rock, motion, pushX, pushY, pushZ);
  return abs(pushX) + abs(pushY) + abs(pushZ) > tolerance * load<f64>(row, MASS);
}
