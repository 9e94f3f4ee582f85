// Brings samples to single precision, and to one bit each. Arrays are read and written in whole vectors.

export function widenShorts(shorts: usize, count: i32, floats: usize): void {
  for (const end = shorts + 2 * count; shorts < end; shorts += 16, floats += 32) {
    v128.store(floats, f32x4.convert_i32x4_s(v128.load16x4_s(shorts)));
    v128.store(floats, f32x4.convert_i32x4_s(v128.load16x4_s(shorts, 8)), 16);
  }
}

/** Writes each sample less `iso`. Subtracting before rounding keeps the digits that place the surface. */
export function narrowDoubles(doubles: usize, count: i32, iso: f64, floats: usize): void {
  const level = f64x2.splat(iso);
  const zero = f64x2.splat(0);
  const smallest = f64x2.splat(f32.MIN_VALUE);
  for (const end = doubles + 8 * count; doubles < end; doubles += 16, floats += 8) {
    const height = f64x2.sub(v128.load(doubles), level);
    // Only 0 may round to 0: a tiny negative would become -0, which is rock.
    const size = f64x2.pmax(f64x2.abs(height), v128.and(smallest, f64x2.ne(height, zero)));
    const sign = v128.and(height, f64x2.splat(-0.0));
    v128.store64_lane(floats, f32x4.demote_f64x2_zero(v128.or(size, sign)), 0);
  }
}

/** The lowest single-precision value that is at least `iso`. Comparing with it saves widening every sample. */
export function leastRock(iso: f64): f32 {
  const nearest = iso as f32;
  // Consecutive floats have consecutive bit patterns, rising with their magnitude.
  return (nearest as f64) < iso ? reinterpret<f32>(reinterpret<i32>(nearest) + (iso > 0 ? 1 : -1)) : nearest;
}

/** Sets bit n of `signs` if sample n is rock. False if any is NaN. It clears 16 floats past the last. */
export function packSigns(floats: usize, count: i32, iso: f64, signs: usize): bool {
  const level = f32x4.splat(leastRock(iso));
  const end = floats + 4 * count;
  for (let past = 0; past < 64; past += 16) v128.store(end + past, f32x4.splat(0));
  let anyNaN = f32x4.splat(0);
  for (; floats < end; floats += 64, signs += 2) {
    const a = v128.load(floats);
    const b = v128.load(floats, 16);
    const c = v128.load(floats, 32);
    const d = v128.load(floats, 48);
    const low = i16x8.narrow_i32x4_s(f32x4.ge(a, level), f32x4.ge(b, level));
    const high = i16x8.narrow_i32x4_s(f32x4.ge(c, level), f32x4.ge(d, level));
    store<u16>(signs, i8x16.bitmask(i8x16.narrow_i16x8_s(low, high)));
    anyNaN = v128.or(anyNaN, v128.or(v128.or(f32x4.ne(a, a), f32x4.ne(b, b)), v128.or(f32x4.ne(c, c), f32x4.ne(d, d))));
  }
  return !v128.any_true(anyNaN);
}
