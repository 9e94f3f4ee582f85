// Distances to the surface of some of a grid's rock, as if the rest were not there.
import { clamp, type ReadonlyVec3 } from '../math/vector.js';
import { DISTANCE_BAND } from '../volumes/volume.js';

/** A field whose slope is within this factor of 1 is taken as it is, so that its surface stays exactly in place. */
const SLOPE_SLACK = 4 / 3;

/** For each sample, a bit for each of its six neighbours that is in the grid: back then on, along x, y and z. */
function neighbourBits([width, height, depth]: ReadonlyVec3): Uint8Array {
  const bits = new Uint8Array(width * height * depth);
  const along = (place: number, side: number) => (place > 0 ? 1 : 0) | (place < side - 1 ? 2 : 0);
  for (let z = 0, at = 0; z < depth; z++) {
    for (let y = 0; y < height; y++)
      for (let x = 0; x < width; x++) bits[at++] = along(x, width) | (along(y, height) << 2) | (along(z, depth) << 4);
  }
  return bits;
}

/** Godunov's upwind solution of the eikonal equation, from the least neighbour along each axis. */
function arrival(x: number, y: number, z: number): number {
  const [low, high] = [Math.min(x, y, z), Math.max(x, y, z)];
  const middle = Math.max(Math.min(x, y), Math.min(Math.max(x, y), z));
  if (low + 1 <= middle) return low + 1;
  const ofTwo = (low + middle + Math.sqrt(2 - (middle - low) * (middle - low))) / 2;
  if (ofTwo <= high) return ofTwo;
  const sum = x + y + z;
  return (sum + Math.sqrt(sum * sum - 3 * (x * x + y * y + z * z - 1))) / 3;
}

/**
 * `field` is negative in rock, at any slope, and `isChosen` marks whole pieces of that. Gives metres, negative inside
 * and cut off at `DISTANCE_BAND`; and which samples end an edge that the surface crosses.
 */
export function distancesTo(isChosen: Uint8Array, field: Float32Array, size: ReadonlyVec3) {
  const steps = [1, size[0] | 0, (size[0] * size[1]) | 0];
  const bits = neighbourBits(size);
  const neighbour = (at: number, n: number) => ((bits[at] >> n) & 1 ? at + (n & 1 ? 1 : -1) * steps[n >> 1] : at);
  const distances = new Float32Array(field.length).fill(DISTANCE_BAND);
  const isAtSurface = new Uint8Array(field.length);

  let layer: number[] = [];
  for (let at = 0; at < field.length; at++) {
    for (let n = 0; n < 6; n++) if (isChosen[neighbour(at, n)] !== isChosen[at]) isAtSurface[at] = 1;
    if (!isAtSurface[at]) continue;
    let square = 0;
    for (let n = 0; n < 6; n += 2) {
      const [back, on] = [neighbour(at, n), neighbour(at, n + 1)];
      const toBack = isChosen[back] === isChosen[at] ? 0 : Math.abs(field[back] - field[at]);
      const toOn = isChosen[on] === isChosen[at] ? 0 : Math.abs(field[on] - field[at]);
      const rise = Math.max(toBack, toOn) || (field[on] - field[back]) / 2;
      square += rise * rise;
    }
    const slope = Math.sqrt(square);
    distances[at] = (Math.abs(field[at]) * clamp(slope, 1 / SLOPE_SLACK, SLOPE_SLACK)) / slope;
    layer.push(at);
  }

  const isReached = isAtSurface.slice();
  const least = (at: number, n: number) => Math.min(distances[neighbour(at, n)], distances[neighbour(at, n + 1)]);
  while (layer.length > 0) {
    const next: number[] = [];
    for (const at of layer) {
      for (let n = 0; n < 6 && distances[at] < DISTANCE_BAND; n++) {
        const other = neighbour(at, n);
        if (!isReached[other]) next.push(other);
        isReached[other] = 1;
      }
    }
    // The second pass sees the neighbours that are in the same layer.
    for (let pass = 0; pass < 2; pass++) {
      for (const at of next) distances[at] = Math.min(distances[at], arrival(least(at, 0), least(at, 2), least(at, 4)));
    }
    layer = next;
  }
  for (let at = 0; at < field.length; at++) if (isChosen[at]) distances[at] = -distances[at];
  return { distances, isAtSurface };
}
