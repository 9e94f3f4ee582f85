// What the kernels share. `plane` is a record of doubles that strips.ts lays out. A strip is whole rows of 32-bit
// samples, and has one more row than it has rows of cells.
import { leastRock } from '../../meshing/simd/samples';

const ISO = 0;
/** The least share of an edge that lies between a crossing and either sample. */
const GAP = 8;
const ORIGIN = 16;
const SPACING = 32;

/** V8 would build this constant afresh at each use, where this is one load. */
export const ONES = memory.data<f64>([1, 1], 16);

export function isoOf(plane: usize): v128 {
  return v128.load_splat<f64>(plane, ISO);
}

export function leastSolid(plane: usize): v128 {
  return f32x4.splat(leastRock(load<f64>(plane, ISO)));
}

/** For 16 samples, a byte each: all ones if it is solid. */
export function solidBytes(samples: usize, least: v128): v128 {
  const first = i16x8.narrow_i32x4_s(f32x4.ge(v128.load(samples), least), f32x4.ge(v128.load(samples, 16), least));
  const second = i16x8.narrow_i32x4_s(f32x4.ge(v128.load(samples, 32), least), f32x4.ge(v128.load(samples, 48), least));
  return i8x16.narrow_i16x8_s(first, second);
}

/**
 * How far along two edges, from the solid end to the empty one, the level lies. An infinite sample is very far from
 * the level. Where that says nothing (both are, or one is NaN), it is half way.
 */
export function crossingShares(plane: usize, solid: v128, empty: v128, areFinite: bool): v128 {
  let shares = f64x2.div(f64x2.sub(solid, isoOf(plane)), f64x2.sub(solid, empty));
  if (!areFinite) {
    const infinity = f64x2.splat(Infinity);
    const isFar = v128.and(f64x2.eq(solid, infinity), f64x2.lt(f64x2.abs(empty), infinity));
    shares = v128.bitselect(shares, v128.bitselect(infinity, f64x2.splat(0.5), isFar), f64x2.eq(shares, shares));
  }
  const gap = v128.load_splat<f64>(plane, GAP);
  return f64x2.pmin(f64x2.pmax(shares, gap), f64x2.sub(v128.load(ONES), gap));
}

/** From x and y in cells, as doubles, to the caller's units, as the first two floats. */
export function placed(plane: usize, cells: v128): v128 {
  return f32x4.demote_f64x2_zero(f64x2.add(v128.load(plane, ORIGIN), f64x2.mul(v128.load(plane, SPACING), cells)));
}
