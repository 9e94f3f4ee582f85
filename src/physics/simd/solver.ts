// Finds the impulses that keep an island's bodies apart, by Gauss-Seidel iteration on their velocities. A contact may be some
// way off, and then it only limits how fast the gap closes. Overlap is mended by a second pass that moves bodies without
// giving them speed, so nothing is flung. No impulse is kept from one step to the next: components are the whole state.
//
// The bodies lie from `rock` up to `touches`, and the touches from there up to `rows`.
import {
  BODY_LENGTH,
  BOUNCE,
  CONTACT_LENGTH,
  CONTACTS,
  FIRST,
  FRICTION,
  HARDEST,
  IMPACT,
  IMPULSE,
  PATH,
  ROW_LENGTH,
  SECOND,
  TOUCH_LENGTH,
} from './layout';
import { APPROACH, GAP, LEAST, prepareRow, relax, restart, ROW_BOUNCE, ROW_FRICTION, TOTAL } from './rows';

const ROW_BYTES = 8 * ROW_LENGTH;

/** Metres of overlap that are left alone, the share of the rest that a step mends, and the most metres a second for that. */
const SLOP = 0.002;
const MENDING = 0.4;
const FASTEST_MENDING = 2.0;
/** Metres a second. Slower things do not bounce, or they would never rest. */
const SLOWEST_BOUNCE = 0.5;

function contactsOf(touch: usize): i32 {
  return i32(load<f64>(touch, 8 * CONTACTS));
}

function nextTouch(touch: usize): usize {
  return touch + 8 * (TOUCH_LENGTH + CONTACT_LENGTH * contactsOf(touch));
}

/** Call it before the step's forces change any velocity. Gives where the rows end. */
export function prepare(rock: usize, touches: usize, rows: usize): usize {
  let row = rows;
  for (let touch = touches; touch < rows; touch = nextTouch(touch)) {
    const a = rock + 8 * i32(load<f64>(touch, 8 * FIRST));
    const b = rock + 8 * i32(load<f64>(touch, 8 * SECOND));
    for (let n = 0; n < contactsOf(touch); n++, row += ROW_BYTES) {
      prepareRow(row, touch + 8 * (TOUCH_LENGTH + CONTACT_LENGTH * n), a, b);
      store<f64>(row, load<f64>(touch, 8 * FRICTION), ROW_FRICTION);
      store<f64>(row, load<f64>(touch, 8 * BOUNCE), ROW_BOUNCE);
    }
  }
  return row;
}

/** Relaxes each row in turn, until no speed changes by more than `tolerance`, or `most` times. */
function iterate(rock: usize, rows: usize, end: usize, motion: usize, tolerance: f64, most: f64): void {
  let isChanging = true;
  for (let pass = 0.0; isChanging && pass < most; pass++) {
    isChanging = false;
    for (let row = rows; row < end; row += ROW_BYTES)
      if (load<f64>(row, LEAST) > -Infinity && relax(row, rock, motion, tolerance)) isChanging = true;
  }
}

/** Gives each touch its results, and leaves each row's approach at 0 unless it was struck. */
function sumUp(touches: usize, rows: usize): void {
  for (let touch = touches, row = rows; touch < rows; touch = nextTouch(touch)) {
    let impulse = 0.0;
    let impact = 0.0;
    for (let n = 0; n < contactsOf(touch); n++, row += ROW_BYTES) {
      const total = load<f64>(row, TOTAL);
      const approach = load<f64>(row, APPROACH);
      impulse += total;
      if (total === 0 || approach < SLOWEST_BOUNCE) store<f64>(row, 0, APPROACH);
      else if (approach > impact) {
        impact = approach;
        store<f64>(touch, n, 8 * HARDEST);
      }
    }
    store<f64>(touch, impulse, 8 * IMPULSE);
    store<f64>(touch, impact, 8 * IMPACT);
  }
}

/** Leaves each body's path for this step, and its velocity after it. `rate` is steps a second. */
export function solve(
  rock: usize,
  touches: usize,
  rows: usize,
  end: usize,
  rate: f64,
  tolerance: f64,
  most: f64,
): void {
  for (let row = rows; row < end; row += ROW_BYTES) restart(row, min(0, -rate * load<f64>(row, GAP)));
  iterate(rock, rows, end, 0, tolerance, most);
  sumUp(touches, rows);

  let overlaps = false;
  for (let row = rows; row < end; row += ROW_BYTES) {
    const overlap = -load<f64>(row, GAP) - SLOP;
    store<f64>(row, 0, ROW_FRICTION);
    restart(row, overlap > 0 ? min(FASTEST_MENDING, rate * overlap * MENDING) : rate * overlap);
    if (overlap > 0) overlaps = true;
  }
  if (overlaps) iterate(rock, rows, end, 8 * PATH, 4 * tolerance, most / 2);
  for (let body = rock; body < touches; body += 8 * BODY_LENGTH)
    for (let at = body; at < body + 48; at += 16)
      v128.store(at, f64x2.add(v128.load(at), v128.load(at, 8 * PATH)), 8 * PATH);

  // Those that have just struck something leave it once they have moved.
  let bounces = false;
  for (let row = rows; row < end; row += ROW_BYTES) {
    const speed = load<f64>(row, ROW_BOUNCE) * load<f64>(row, APPROACH);
    restart(row, speed > 0 ? speed : -Infinity);
    if (speed > 0) bounces = true;
  }
  if (bounces) iterate(rock, rows, end, 0, 0.01, 6);
}
