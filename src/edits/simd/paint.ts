// Writes the current label to stored materials, whose bits src/materials/stored.ts describes.
import { integerBits, splat } from '../../terrain/simd/operands';

const LABEL_BITS = 10;
const LABEL_MASK = 1023;
const NEAREST = 63;
const STEPS_PER_METRE: f64 = 32;

let label = i32x4(0, 0, 0, 0);

export function setLabel(number: i32): void {
  label = i32x4.splat(number);
}

function lowHalves(pair: v128): v128 {
  return v128.shuffle<i32>(pair, pair, 0, 2, 0, 2);
}

/** Two neighbouring samples, at these signed distances from the region that takes the label. It is negative inside. */
export function paint(at: usize, distance: v128): void {
  const old = i32x4.extend_low_i16x8_u(v128.load_zero<i32>(at));
  const steps = f64x2.pmin(f64x2.mul(f64x2.abs(distance), splat(STEPS_PER_METRE)), splat(NEAREST));
  const nearness = i32x4.sub(i32x4.splat(NEAREST), lowHalves(integerBits(f64x2.floor(steps))));
  const border = i32x4.shl(nearness, LABEL_BITS);
  const oldLabel = v128.and(old, i32x4.splat(LABEL_MASK));
  const isSame = i32x4.eq(oldLabel, label);
  // The label's own region grows, so its border recedes. Any other's may come nearer.
  const inside = v128.bitselect(i32x4.min_u(old, v128.or(border, label)), v128.or(border, label), isSame);
  const outside = v128.bitselect(old, i32x4.max_u(old, v128.or(border, oldLabel)), isSame);
  const stored = v128.bitselect(inside, outside, lowHalves(f64x2.lt(distance, splat(0))));
  v128.store_lane<i32>(at, i16x8.narrow_i32x4_u(stored, stored), 0);
}
