// A point's window is the range of values, from `low` to `high`, that could still matter. These kernels work out an
// input's window from its operation's. A `low` of infinity says that no value matters.
import { pairAt, splat } from './operands';

/** All ones for each point whose value, `base` plus between `least` and `most`, may lie inside its window. */
export function isUndecided(low: v128, high: v128, base: v128, least: f64, most: f64): v128 {
  return v128.and(f64x2.ge(f64x2.add(base, splat(most)), low), f64x2.le(f64x2.add(base, splat(least)), high));
}

function isUndecidedAt(at: usize, low: usize, high: usize, base: usize, least: f64, most: f64): v128 {
  return isUndecided(pairAt(low, at), pairAt(high, at), pairAt(base, at), least, most);
}

/** Moves `from` up past the points that are decided. */
export function trimStart(from: usize, to: usize, low: usize, high: usize, base: usize, least: f64, most: f64): usize {
  while (from < to && !v128.any_true(isUndecidedAt(from, low, high, base, least, most))) from += 16;
  return from;
}

export function trimEnd(from: usize, to: usize, low: usize, high: usize, base: usize, least: f64, most: f64): usize {
  while (from < to && !v128.any_true(isUndecidedAt(to - 16, low, high, base, least, most))) to -= 16;
  return to;
}

/** Lists the offsets of the undecided points as 32-bit integers, and gives their number. */
export function listUndecided(
  list: usize,
  from: usize,
  to: usize,
  low: usize,
  high: usize,
  base: usize,
  least: f64,
  most: f64,
): i32 {
  let end = list;
  for (let at = from; at < to; at += 16) {
    // Both are written, and the end moves past those that count: a branch here would be as random as the noise.
    const lanes = i64x2.bitmask(isUndecidedAt(at, low, high, base, least, most));
    store<usize>(end, at);
    end += (lanes & 1) << 2;
    store<usize>(end, at + 8);
    end += (lanes & 2) << 1;
  }
  return ((end - list) >> 2) as i32;
}

/** For a term of a sum, whose other term is `factor` times something from `least` to `most`. */
export function lessTerm(
  newLow: usize,
  newHigh: usize,
  from: usize,
  to: usize,
  low: usize,
  high: usize,
  factor: usize,
  least: f64,
  most: f64,
): void {
  for (let at = from; at < to; at += 16) {
    const scale = pairAt(factor, at);
    v128.store(newLow + at, f64x2.sub(pairAt(low, at), f64x2.mul(scale, splat(most))));
    v128.store(newHigh + at, f64x2.sub(pairAt(high, at), f64x2.mul(scale, splat(least))));
  }
}

/** For a factor of a product, whose other factor is known. */
export function overFactor(
  newLow: usize,
  newHigh: usize,
  from: usize,
  to: usize,
  low: usize,
  high: usize,
  factor: usize,
): void {
  for (let at = from; at < to; at += 16) {
    const scale = pairAt(factor, at);
    const inverse = f64x2.div(splat(1), scale);
    const first = f64x2.mul(pairAt(low, at), inverse);
    const second = f64x2.mul(pairAt(high, at), inverse);
    const isReversed = f64x2.lt(scale, splat(0));
    const matters = f64x2.ne(scale, splat(0));
    v128.store(newLow + at, v128.bitselect(v128.bitselect(second, first, isReversed), splat(Infinity), matters));
    v128.store(newHigh + at, v128.bitselect(first, second, isReversed));
  }
}

/**
 * For the second input of `extreme`, given the first. `near` is the end of the window on the losing side: `low` for the
 * greater of two. A value up to `margin` short of it can still lift the other into the window.
 */
export function besideRival(
  newNear: usize,
  from: usize,
  to: usize,
  near: usize,
  far: usize,
  rival: usize,
  sign: f64,
  smooth: f64,
  margin: f64,
): void {
  for (let at = from; at < to; at += 16) {
    const first = f64x2.mul(splat(sign), pairAt(rival, at));
    const floor = f64x2.sub(f64x2.mul(splat(sign), pairAt(near, at)), splat(margin));
    const hasWon = f64x2.gt(first, f64x2.mul(splat(sign), pairAt(far, at)));
    const least = v128.bitselect(splat(Infinity), f64x2.pmax(floor, f64x2.sub(first, splat(smooth))), hasWon);
    v128.store(newNear + at, f64x2.mul(splat(sign), least));
  }
}

/** For a side of a right triangle, whose other side is at least as long as `other`. Its `high` stays as it is. */
export function besideSide(newLow: usize, from: usize, to: usize, high: usize, other: usize): void {
  for (let at = from; at < to; at += 16) {
    const longest = pairAt(high, at);
    const isTooLong = f64x2.gt(f64x2.abs(pairAt(other, at)), longest);
    v128.store(newLow + at, v128.bitselect(splat(Infinity), f64x2.neg(longest), isTooLong));
  }
}

/** For an input that is needed exactly, wherever a result from `least` to `most` is undecided. Its `high` is infinite. */
export function wherever(newLow: usize, from: usize, to: usize, low: usize, high: usize, least: f64, most: f64): void {
  for (let at = from; at < to; at += 16) {
    const matters = isUndecided(pairAt(low, at), pairAt(high, at), splat(0), least, most);
    v128.store(newLow + at, v128.bitselect(splat(-Infinity), splat(Infinity), matters));
  }
}
