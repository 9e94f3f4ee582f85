// Moves single-precision numbers between memory and the lanes of vectors.

/** The floats `offset` bytes on from four addresses. */
export function gather(a: usize, b: usize, c: usize, d: usize, offset: i32): v128 {
  const low = v128.load32_lane(b + offset, v128.load32_zero(a + offset), 1);
  return v128.load32_lane(d + offset, v128.load32_lane(c + offset, low, 2), 3);
}

/** Writes four points as x, y, z each, and overwrites the float after them. */
export function storePoints(out: usize, x: v128, y: v128, z: v128): void {
  const xyLow = v128.shuffle<f32>(x, y, 0, 4, 1, 5);
  const xyHigh = v128.shuffle<f32>(x, y, 2, 6, 3, 7);
  const zLow = v128.shuffle<f32>(z, z, 0, 0, 1, 1);
  const zHigh = v128.shuffle<f32>(z, z, 2, 2, 3, 3);
  v128.store(out, v128.shuffle<f64>(xyLow, zLow, 0, 2));
  v128.store(out, v128.shuffle<f64>(xyLow, zLow, 1, 3), 12);
  v128.store(out, v128.shuffle<f64>(xyHigh, zHigh, 0, 2), 24);
  v128.store(out, v128.shuffle<f64>(xyHigh, zHigh, 1, 3), 36);
}

/** Moves the upper two floats to where the conversions to double precision read. */
export function upperHalf(four: v128): v128 {
  return v128.shuffle<f64>(four, four, 1, 1);
}

/** Rounds two pairs of doubles to four floats. */
export function roundToFloats(low: v128, high: v128): v128 {
  return v128.shuffle<f64>(f32x4.demote_f64x2_zero(low), f32x4.demote_f64x2_zero(high), 0, 2);
}

export function squaredLength(x: v128, y: v128, z: v128): v128 {
  return f32x4.add(f32x4.add(f32x4.mul(x, x), f32x4.mul(y, y)), f32x4.mul(z, z));
}

/** These two are as in src/meshing/mesh.ts. */
export const VERTEX_GRAIN: f64 = 1.0 / 2048;

export function snap(metres: v128): v128 {
  return f32x4.sub(f32x4.add(metres, f32x4.splat(4096)), f32x4.splat(4096));
}
