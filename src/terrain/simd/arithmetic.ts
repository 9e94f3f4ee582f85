// A kernel for each operation. Each gives the bits that the same formula gives in JavaScript. `out` may be an operand.
import { clamp, pairAt, splat, square, valueAt } from './operands';

export function fill(out: usize, from: usize, to: usize, value: f64): void {
  for (let at = from; at < to; at += 16) v128.store(out + at, splat(value));
}

export function add(out: usize, from: usize, to: usize, a: usize, b: usize): void {
  for (let at = from; at < to; at += 16) v128.store(out + at, f64x2.add(pairAt(a, at), pairAt(b, at)));
}

export function multiply(out: usize, from: usize, to: usize, a: usize, b: usize): void {
  for (let at = from; at < to; at += 16) v128.store(out + at, f64x2.mul(pairAt(a, at), pairAt(b, at)));
}

/** Dividing by 0 gives 0. */
export function divide(out: usize, from: usize, to: usize, a: usize, b: usize): void {
  for (let at = from; at < to; at += 16) {
    const divisor = pairAt(b, at);
    v128.store(out + at, v128.and(f64x2.div(pairAt(a, at), divisor), f64x2.ne(divisor, splat(0))));
  }
}

export function negate(out: usize, from: usize, to: usize, a: usize): void {
  for (let at = from; at < to; at += 16) v128.store(out + at, f64x2.neg(pairAt(a, at)));
}

export function absolute(out: usize, from: usize, to: usize, a: usize): void {
  for (let at = from; at < to; at += 16) v128.store(out + at, f64x2.abs(pairAt(a, at)));
}

export function floor(out: usize, from: usize, to: usize, a: usize): void {
  for (let at = from; at < to; at += 16) v128.store(out + at, f64x2.floor(pairAt(a, at)));
}

/** 0 below 0. */
export function squareRoot(out: usize, from: usize, to: usize, a: usize): void {
  for (let at = from; at < to; at += 16) v128.store(out + at, f64x2.sqrt(f64x2.pmax(pairAt(a, at), splat(0))));
}

export function hypotenuse(out: usize, from: usize, to: usize, a: usize, b: usize): void {
  for (let at = from; at < to; at += 16)
    v128.store(out + at, f64x2.sqrt(f64x2.add(square(pairAt(a, at)), square(pairAt(b, at)))));
}

export function step(out: usize, from: usize, to: usize, a: usize): void {
  for (let at = from; at < to; at += 16) v128.store(out + at, v128.and(f64x2.ge(pairAt(a, at), splat(0)), splat(1)));
}

export function smoothstep(out: usize, from: usize, to: usize, a: usize): void {
  for (let at = from; at < to; at += 16) {
    const t = clamp(pairAt(a, at), 0, 1);
    v128.store(out + at, f64x2.mul(square(t), f64x2.sub(splat(3), f64x2.add(t, t))));
  }
}

export function squared(out: usize, from: usize, to: usize, a: usize): void {
  for (let at = from; at < to; at += 16) v128.store(out + at, square(pairAt(a, at)));
}

/** The greater of two for a `sign` of 1, and the lesser for -1, with a fillet where they are within `smooth`. */
export function extreme(out: usize, from: usize, to: usize, a: usize, b: usize, sign: f64, smooth: f64): void {
  for (let at = from; at < to; at += 16) {
    const first = f64x2.mul(splat(sign), pairAt(a, at));
    const second = f64x2.mul(splat(sign), pairAt(b, at));
    const overlap = f64x2.pmax(f64x2.sub(splat(smooth), f64x2.abs(f64x2.sub(first, second))), splat(0));
    let greater = f64x2.pmax(first, second);
    // Division is slow, and most points are outside the fillet. Without one, a NaN in either lane would give 0 / 0 in both.
    if (smooth > 0 && v128.any_true(overlap))
      greater = f64x2.add(greater, f64x2.div(square(overlap), splat(4 * smooth)));
    v128.store(out + at, f64x2.mul(splat(sign), greater));
  }
}

/** An exact remainder has no vector form. Neighbours usually have one value, so the last answer is kept. */
export function remainder(out: usize, from: usize, to: usize, a: usize, period: f64): void {
  let dividend: f64 = 0;
  let rest: f64 = 0;
  for (let at = from; at < to; at += 8) {
    if (valueAt(a, at) !== dividend) rest = (dividend = valueAt(a, at)) % period;
    store<f64>(out + at, rest);
  }
}

/** As `sin` in src/math/trigonometry.ts: a series over a quarter turn either side of zero. */
export function sine(out: usize, from: usize, to: usize, a: usize): void {
  const turn = splat(2 * Math.PI);
  for (let at = from; at < to; at += 16) {
    const turns = f64x2.floor(f64x2.add(f64x2.div(pairAt(a, at), turn), splat(0.5)));
    const wrapped = f64x2.sub(pairAt(a, at), f64x2.mul(turn, turns));
    const mirrored = f64x2.sub(v128.or(splat(Math.PI), v128.and(wrapped, splat(-0.0))), wrapped);
    const x = v128.bitselect(mirrored, wrapped, f64x2.gt(f64x2.abs(wrapped), splat(Math.PI / 2)));
    let series = splat(1);
    for (let n: f64 = 20; n > 0; n -= 2) {
      series = f64x2.sub(splat(1), f64x2.div(f64x2.mul(f64x2.mul(series, x), x), splat(n * (n + 1))));
    }
    v128.store(out + at, f64x2.mul(x, series));
  }
}
