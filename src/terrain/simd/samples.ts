// Into and out of a batch.
import { clamp, integerBits, splat } from './operands';

/** Writes the x and z of each column of a footprint, x fastest. */
export function placeColumns(xs: usize, zs: usize, x: i32, z: i32, width: i32, depth: i32, stride: i32): void {
  for (let row = 0; row < depth; row++) {
    for (let column = 0; column < width; column++, xs += 8, zs += 8) {
      store<f64>(xs, (x + column * stride) as f64);
      store<f64>(zs, (z + row * stride) as f64);
    }
  }
}

/** Scales, clamps and rounds down rows of values into 16-bit samples. The rows of `out` are `spacing` samples apart. */
export function storeSamples(out: usize, spacing: i32, values: usize, width: i32, rows: i32, stepsPerUnit: f64): void {
  const advance: usize = values & 16 ? 0 : 8;
  for (let row = 0; row < rows; row++, out += 2 * spacing, values += advance * width) {
    for (let column = 0; column < width; column += 2) {
      const steps = f64x2.mul(v128.load(values + advance * column), splat(stepsPerUnit));
      const whole = integerBits(f64x2.floor(clamp(steps, -32768, 32767)));
      v128.store_lane<i16>(out + 2 * column, whole, 0);
      if (column + 1 < width) v128.store_lane<i16>(out + 2 * column + 2, whole, 4);
    }
  }
}

/**
 * Copies one axis of `count` points, which are `spacing` bytes apart, into an operand. The last vector of an odd batch
 * repeats its point. Writes the least and the greatest value at `bounds`.
 */
export function takeAxis(out: usize, bounds: usize, values: usize, spacing: usize, count: i32): void {
  let least = splat(Infinity);
  let most = splat(-Infinity);
  for (let left = count; left > 0; left -= 2, out += 16, values += 2 * spacing) {
    const pair = v128.load_lane<f64>(values + (left > 1 ? spacing : 0), v128.load_zero<f64>(values), 1);
    v128.store(out, pair);
    least = f64x2.pmin(least, pair);
    most = f64x2.pmax(most, pair);
  }
  store<f64>(bounds, min(f64x2.extract_lane(least, 0), f64x2.extract_lane(least, 1)));
  store<f64>(bounds, max(f64x2.extract_lane(most, 0), f64x2.extract_lane(most, 1)), 8);
}
