// Sums octaves along a row of doubles. A description's ground depends on the order of every sum here.
// `cubics` holds four weights for each point from one lattice point to the next.
import { cubicOf } from '../../terrain/simd/cubic';
import { splat } from '../../terrain/simd/operands';
import { BLOCK_BYTES, simplex2, X, Z } from '../../terrain/simd/simplex';

const NOISE = memory.data(1024, 16);

/** Adds the noise at `count` points, whose x are at `places`. */
export function addNoise(table: usize, places: usize, z: f64, amplitude: f64, count: i32, sums: usize): void {
  const end = (count as usize) << 3;
  const depth = splat(z);
  const size = splat(amplitude);
  for (let first: usize = 0; first < end; first += BLOCK_BYTES, places += BLOCK_BYTES, sums += BLOCK_BYTES) {
    const bytes = min(BLOCK_BYTES, end - first);
    for (let at: usize = 0; at < bytes; at += 16) {
      v128.store(X + at, v128.load(places + at));
      v128.store(Z + at, depth);
    }
    simplex2(table, bytes, NOISE);
    for (let at: usize = 0; at < bytes; at += 16) {
      v128.store(sums + at, f64x2.add(v128.load(sums + at), f64x2.mul(size, v128.load(NOISE + at))));
    }
  }
}

function weightsOfTwo(first: usize, second: usize, tap: usize): v128 {
  return f64x2(load<f64>(first + 8 * tap), load<f64>(second + 8 * tap));
}

/** Writes `step` points for each gap between the lattice points at `coarse`, but for the first and the last gap. */
export function fillInRow(coarse: usize, taps: i32, cubics: usize, step: i32, out: usize): void {
  for (let pair = 0; pair < step; pair += 2) {
    // The last pair of an odd step overlaps the one before it.
    const phase = min(pair, step - 2);
    const weights = cubics + 32 * phase;
    const ofA = weightsOfTwo(weights, weights + 32, 0);
    const ofB = weightsOfTwo(weights, weights + 32, 1);
    const ofC = weightsOfTwo(weights, weights + 32, 2);
    const ofD = weightsOfTwo(weights, weights + 32, 3);
    let a = v128.load_splat<f64>(coarse);
    let b = v128.load_splat<f64>(coarse, 8);
    let c = v128.load_splat<f64>(coarse, 16);
    for (let tap = 3, at = out + 8 * phase; tap < taps; tap++, at += 8 * step) {
      const d = v128.load_splat<f64>(coarse + 8 * tap);
      v128.store(at, cubicOf(ofA, ofB, ofC, ofD, a, b, c, d));
      a = b;
      b = c;
      c = d;
    }
  }
}

/** Adds a blend of four rows, by the four weights at `weights`. */
export function addBlend(weights: usize, a: usize, b: usize, c: usize, d: usize, count: i32, sums: usize): void {
  const ofA = v128.load_splat<f64>(weights);
  const ofB = v128.load_splat<f64>(weights, 8);
  const ofC = v128.load_splat<f64>(weights, 16);
  const ofD = v128.load_splat<f64>(weights, 24);
  for (let at: usize = 0; at < (count as usize) << 3; at += 16) {
    const value = cubicOf(
      ofA,
      ofB,
      ofC,
      ofD,
      v128.load(a + at),
      v128.load(b + at),
      v128.load(c + at),
      v128.load(d + at),
    );
    v128.store(sums + at, f64x2.add(v128.load(sums + at), value));
  }
}

/** Rounds the sums to floats, and sets them back to 0. */
export function takeSums(sums: usize, count: i32, out: usize): void {
  const zero = splat(0);
  for (let n = 0; n < count; n += 2) {
    v128.store_lane<u64>(out + 4 * n, f32x4.demote_f64x2_zero(v128.load(sums + 8 * n)), 0);
    v128.store(sums + 8 * n, zero);
  }
}
