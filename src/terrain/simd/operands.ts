// An operand is the address of a double for each point of a batch. One that lies 16 bytes past a multiple of 32 is
// uniform: two doubles stand for every point. `from` and `to` bound the points to work on, in bytes, and are multiples
// of 16, since a vector holds two.

function maskOf(operand: usize): usize {
  return ((operand >> 4) & 1) - 1;
}

export function pairAt(operand: usize, offset: usize): v128 {
  return v128.load(operand + (offset & maskOf(operand)));
}

export function valueAt(operand: usize, offset: usize): f64 {
  return load<f64>(operand + (offset & maskOf(operand)));
}

/** The values at two offsets. */
export function gather(operand: usize, first: usize, second: usize): v128 {
  const mask = maskOf(operand);
  return v128.load_lane<f64>(operand + (second & mask), v128.load_zero<f64>(operand + (first & mask)), 1);
}

export function splat(value: f64): v128 {
  return f64x2.splat(value);
}

export function square(value: v128): v128 {
  return f64x2.mul(value, value);
}

export function clamp(value: v128, low: f64, high: f64): v128 {
  return f64x2.pmin(f64x2.pmax(value, splat(low)), splat(high));
}

/** Whole numbers as integers, in the low 32 bits of each lane: adding 1.5 * 2^52 pushes their units to the last place. */
export function integerBits(whole: v128): v128 {
  return f64x2.add(whole, splat(6755399441055744));
}
