import { ROUNDING_PASSES } from './snapshot.js';

/** The share of the way to the mean of its neighbours that a vertex goes in a pass. */
const PULL = 0.85;

function smoothed(values: Float64Array, indices: ArrayLike<number>): Float64Array {
  const [sums, counts] = [new Float64Array(values.length), new Uint8Array(values.length / 3)];
  for (let at = 0; at < indices.length; at++) {
    const [from, to] = [indices[at], indices[at % 3 === 2 ? at - 2 : at + 1]];
    counts[from]++;
    for (let axis = 0; axis < 3; axis++) sums[3 * from + axis] += values[3 * to + axis];
  }
  return values.map((value, at) => value + PULL * (sums[at] / counts[Math.floor(at / 3)] - value || 0));
}

/**
 * Laplacian smoothing of three numbers a vertex, which takes the corners of the cells off a thick liquid. A level face
 * stays level but near its rim.
 */
export function roundOff(values: ArrayLike<number>, indices: ArrayLike<number>): Float64Array {
  let rounded: Float64Array = Float64Array.from(values);
  for (let pass = 0; pass < ROUNDING_PASSES; pass++) rounded = smoothed(rounded, indices);
  return rounded;
}
