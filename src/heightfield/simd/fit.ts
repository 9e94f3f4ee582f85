// Fits `count` floats to a range.
import { splat } from '../../terrain/simd/operands';

/** `extremes` is two floats: the least and the greatest so far. */
export function widenExtremes(heights: usize, count: i32, extremes: usize): void {
  // The lanes past the end repeat a height, so that they change nothing.
  const first = v128.load_splat<f32>(heights);
  v128.store(heights + 4 * count, first);
  v128.store(heights + 4 * count, first, 16);
  let least = v128.load_splat<f32>(extremes);
  let most = v128.load_splat<f32>(extremes, 4);
  for (let n = 0; n < count; n += 8) {
    const front = v128.load(heights + 4 * n);
    const back = v128.load(heights + 4 * n, 16);
    least = f32x4.pmin(least, f32x4.pmin(front, back));
    most = f32x4.pmax(most, f32x4.pmax(front, back));
  }
  least = f32x4.pmin(least, i32x4.shuffle(least, least, 2, 3, 0, 1));
  most = f32x4.pmax(most, i32x4.shuffle(most, most, 2, 3, 0, 1));
  store<f32>(extremes, min(f32x4.extract_lane(least, 0), f32x4.extract_lane(least, 1)));
  store<f32>(extremes, max(f32x4.extract_lane(most, 0), f32x4.extract_lane(most, 1)), 4);
}

/** In double precision, except that `most` becomes exactly `high`. */
export function rescale(heights: usize, count: i32, least: f64, most: f32, low: f64, high: f32, factor: f64): void {
  const from = splat(least);
  const to = splat(low);
  const scale = splat(factor);
  const summit = f32x4.splat(most);
  const top = f32x4.splat(high);
  for (let at = heights; at < heights + 4 * count; at += 16) {
    const four = v128.load(at);
    const front = f64x2.add(to, f64x2.mul(f64x2.sub(f64x2.promote_low_f32x4(four), from), scale));
    const back = f64x2.add(to, f64x2.mul(f64x2.sub(f64x2.promote_low_f32x4(v128.load_zero<u64>(at, 8)), from), scale));
    const fitted = i64x2.shuffle(f32x4.demote_f64x2_zero(front), f32x4.demote_f64x2_zero(back), 0, 2);
    v128.store(at, v128.bitselect(top, fitted, f32x4.eq(four, summit)));
  }
}
