// One octave of a noise, as src/terrain/evaluate/noise-tables.ts lays it out: a record of doubles.
import { gather, pairAt, splat } from './operands';
import { BLOCK_BYTES, simplex2, simplex3, X, Y, Z } from './simplex';

const SCALE = 0;
const OFFSET = 3;
export const AMPLITUDE = 6;
/** What the later octaves can add. */
export const LEAST_TO_COME = 7;
export const MOST_TO_COME = 8;
/** Below 0 unless the noise is ridged. */
export const FEEDBACK = 9;
const IS_FLAT = 10;

export function fieldOf(octave: usize, field: i32): f64 {
  return load<f64>(octave + 8 * field);
}

/** Fills a block's axis with a coordinate of the points from `first` on, or of the listed ones if there is a list. */
function placeAxis(
  into: usize,
  octave: usize,
  axis: i32,
  coordinate: usize,
  list: usize,
  first: usize,
  bytes: usize,
): void {
  const scale = splat(fieldOf(octave, SCALE + axis));
  const offset = splat(fieldOf(octave, OFFSET + axis));
  for (let at: usize = 0; at < bytes; at += 16) {
    const entry = list + ((first + at) >> 1);
    const metres = list
      ? gather(coordinate, load<usize>(entry), load<usize>(entry, 4))
      : pairAt(coordinate, first + at);
    v128.store(into + at, f64x2.add(f64x2.mul(metres, scale), offset));
  }
}

/** Writes the octave's value at `count` points, one after another. `list` is 0, or the offsets of the points to take. */
export function sampleOctave(
  table: usize,
  octave: usize,
  x: usize,
  y: usize,
  z: usize,
  list: usize,
  count: i32,
  out: usize,
): void {
  const end = (count as usize) << 3;
  // The last vector may hold one point, and its other lane must still be read from somewhere.
  if (list) store<usize>(list + (end >> 1), 0);
  for (let first: usize = 0; first < end; first += BLOCK_BYTES) {
    const bytes = min(BLOCK_BYTES, end - first);
    placeAxis(X, octave, 0, x, list, first, bytes);
    placeAxis(Z, octave, 2, z, list, first, bytes);
    if (fieldOf(octave, IS_FLAT)) simplex2(table, bytes, out + first);
    else {
      placeAxis(Y, octave, 1, y, list, first, bytes);
      simplex3(table, bytes, out + first);
    }
  }
}
