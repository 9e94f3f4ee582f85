// Brings samples to single precision, and to one bit each. Arrays are read and written in whole vectors.

function widenEight(shorts: usize, floats: usize): void {
  v128.store(floats, f32x4.convert_i32x4_s(v128.load16x4_s(shorts)));
  v128.store(floats, f32x4.convert_i32x4_s(v128.load16x4_s(shorts, 8)), 16);
}

export function widenShorts(shorts: usize, count: i32, floats: usize): void {
  for (const end = shorts + 2 * count; shorts < end; shorts += 16, floats += 32) widenEight(shorts, floats);
}

/** The quick way for chunks: `widenShorts` and `packSigns` at once, comparing eight samples at a time. */
export function widenAndPackShorts(shorts: usize, count: i32, iso: f64, floats: usize, signs: usize): void {
  const level = i16x8.splat(min(max(ceil(iso), i16.MIN_VALUE), i16.MAX_VALUE) as i16);
  const canBeRock = iso <= i16.MAX_VALUE ? 0xffff : 0;
  const end = shorts + 2 * count;
  do {
    const isEmpty = i8x16.narrow_i16x8_s(
      i16x8.lt_s(v128.load(shorts), level),
      i16x8.lt_s(v128.load(shorts, 16), level),
    );
    store<u16>(signs, ~i8x16.bitmask(isEmpty) & canBeRock);
    widenEight(shorts, floats);
    widenEight(shorts + 16, floats + 32);
    shorts += 32;
    floats += 64;
    signs += 2;
  } while (shorts < end);
}

/** Writes each sample less `iso`. Subtracting before rounding keeps the digits that place the surface. */
export function narrowDoubles(doubles: usize, count: i32, iso: f64, floats: usize): void {
  const level = f64x2.splat(iso);
  const zero = f64x2.splat(0);
  const smallest = f64x2.splat(f32.MIN_VALUE);
  const end = doubles + 8 * count;
  do {
    const height = f64x2.sub(v128.load(doubles), level);
    // Only 0 may round to 0: a tiny negative would become -0, which is rock.
    const size = f64x2.pmax(f64x2.abs(height), v128.and(smallest, f64x2.ne(height, zero)));
    const sign = v128.and(height, f64x2.splat(-0.0));
    v128.store64_lane(floats, f32x4.demote_f64x2_zero(v128.or(size, sign)), 0);
    doubles += 16;
    floats += 8;
  } while (doubles < end);
}

/** The lowest single-precision value that is at least `iso`. Comparing with it saves widening every sample. */
export function leastRock(iso: f64): f32 {
  const nearest = iso as f32;
  // Consecutive floats have consecutive bit patterns, rising with their magnitude.
  return (nearest as f64) < iso ? reinterpret<f32>(reinterpret<i32>(nearest) + (iso > 0 ? 1 : -1)) : nearest;
}

function holdsNaN(floats: usize, end: usize): bool {
  for (; floats < end; floats += 16) if (v128.any_true(f32x4.ne(v128.load(floats), v128.load(floats)))) return true;
  return false;
}

/** Sets bit n of `signs` if sample n is rock. False if any is NaN. It clears 16 floats past the last. */
export function packSigns(floats: usize, count: i32, iso: f64, signs: usize): bool {
  const level = f32x4.splat(leastRock(iso));
  const end = floats + 4 * count;
  for (let past = 0; past < 64; past += 16) v128.store(end + past, f32x4.splat(0));
  // A sum carries any NaN along, in half the operations that testing takes. Opposite infinities raise a false alarm.
  let sum = f32x4.splat(0);
  let at = floats;
  do {
    const a = v128.load(at);
    const b = v128.load(at, 16);
    const c = v128.load(at, 32);
    const d = v128.load(at, 48);
    const low = i16x8.narrow_i32x4_s(f32x4.ge(a, level), f32x4.ge(b, level));
    const high = i16x8.narrow_i32x4_s(f32x4.ge(c, level), f32x4.ge(d, level));
    store<u16>(signs, i8x16.bitmask(i8x16.narrow_i16x8_s(low, high)));
    sum = f32x4.add(sum, f32x4.add(f32x4.add(a, b), f32x4.add(c, d)));
    at += 64;
    signs += 2;
  } while (at < end);
  return !(v128.any_true(f32x4.ne(sum, sum)) && holdsNaN(floats, end));
}
