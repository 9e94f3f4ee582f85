import type { ReadonlyVec3 } from '../../math/vector.js';
import { countOf, DISTANCE_BAND, stepsOf } from '../volume.js';
import { forEachLineNear, highestOf, lowestOf, normalOf, squaredToTriangle } from './triangle.js';

/** Cells. Every triangle is tried for the samples this near it, which takes in both ends of each edge that it cuts. */
const EXACT_REACH = 1.1;
const BAND_SQUARED = DISTANCE_BAND * DISTANCE_BAND;

/** For each sample: the squared distance in cells, at most that of `DISTANCE_BAND`, and the triangle, or -1 beyond it. */
export interface Nearest {
  readonly squared: Float32Array;
  readonly triangles: Int32Array;
}

function measureNear(corners: Float32Array, size: ReadonlyVec3, { squared, triangles }: Nearest): void {
  const steps = stepsOf(size);
  const [normal, point] = [new Float64Array(3), new Float64Array(3)];
  // The triangle in hand, the axis that it faces most, and its plane and extent along that axis.
  let [at, axis, uAxis, vAxis] = [0, 0, 0, 0];
  const slab = { base: 0.5, perU: 0.5, perV: 0.5, reach: 0.5, low: 0.5, high: 0.5 };

  function measureLine(u: number, v: number): void {
    const height = slab.base + slab.perU * u + slab.perV * v;
    const [start, last] = [u * steps[uAxis] + v * steps[vAxis], Math.min(height + slab.reach, slab.high)];
    point[uAxis] = u;
    point[vAxis] = v;
    for (let w = Math.ceil(Math.max(height - slab.reach, slab.low)); w <= last; w++) {
      point[axis] = w;
      const sample = start + w * steps[axis];
      const found = squaredToTriangle(corners, at, point[0], point[1], point[2]);
      if (found >= squared[sample]) continue;
      squared[sample] = found;
      triangles[sample] = at / 9;
    }
  }

  for (; at < corners.length; at += 9) {
    normalOf(corners, at, normal);
    const x = Math.abs(normal[0]),
      y = Math.abs(normal[1]),
      z = Math.abs(normal[2]);
    axis = x >= y && x >= z ? 0 : y >= z ? 1 : 2;
    if (normal[axis] === 0) continue;
    uAxis = (axis + 1) % 3;
    vAxis = (axis + 2) % 3;
    slab.perU = -normal[uAxis] / normal[axis];
    slab.perV = -normal[vAxis] / normal[axis];
    slab.base = corners[at + axis] - slab.perU * corners[at + uAxis] - slab.perV * corners[at + vAxis];
    slab.reach = EXACT_REACH * Math.sqrt(1 + slab.perU * slab.perU + slab.perV * slab.perV);
    slab.low = Math.max(lowestOf(corners, at + axis) - EXACT_REACH, 0);
    slab.high = Math.min(highestOf(corners, at + axis) + EXACT_REACH, size[axis] - 1);
    forEachLineNear(corners, at, axis, size, EXACT_REACH, measureLine);
  }
}

/** Each sample offers its triangle to its six neighbours, wave after wave, until none finds it nearer. */
function spread(corners: Float32Array, size: ReadonlyVec3, { squared, triangles }: Nearest): void {
  const steps = stepsOf(size);
  const [place, isWaiting] = [new Int32Array(3), new Uint8Array(squared.length)];
  let wave: number[] = [];
  for (let sample = 0; sample < triangles.length; sample++) if (triangles[sample] >= 0) wave.push(sample);
  while (wave.length > 0) {
    const next: number[] = [];
    for (const sample of wave) {
      const triangle = triangles[sample];
      isWaiting[sample] = 0;
      for (let axis = 0; axis < 3; axis++) place[axis] = ((sample / steps[axis]) | 0) % size[axis];
      for (let side = 0; side < 6; side++) {
        const axis = side >> 1,
          way = side & 1 ? 1 : -1;
        const other = sample + way * steps[axis];
        if (place[axis] + way < 0 || place[axis] + way >= size[axis]) continue;
        if (triangles[other] === triangle || squared[other] <= Math.max(squared[sample], EXACT_REACH * EXACT_REACH))
          continue;
        place[axis] += way;
        const found = Math.fround(squaredToTriangle(corners, 9 * triangle, place[0], place[1], place[2]));
        place[axis] -= way;
        if (found >= squared[other]) continue;
        squared[other] = found;
        triangles[other] = triangle;
        if (!isWaiting[other]) next.push(other);
        isWaiting[other] = 1;
      }
    }
    wave = next;
  }
}

export function findNearest(corners: Float32Array, size: ReadonlyVec3): Nearest {
  const count = countOf(size);
  const nearest = { squared: new Float32Array(count).fill(BAND_SQUARED), triangles: new Int32Array(count).fill(-1) };
  measureNear(corners, size, nearest);
  spread(corners, size, nearest);
  return nearest;
}

/** Cells. A sample this near a face is on it, whichever way rounding fell. */
const ON_SURFACE = 1e-4;

/** Turns `squared`, in place, into metres that are negative inside. */
export function signDistances(squared: Float32Array, isInside: Uint8Array, spacing: number): Float32Array {
  for (let sample = 0; sample < squared.length; sample++) {
    const cells = Math.sqrt(squared[sample]);
    squared[sample] = cells < ON_SURFACE ? 0 : (isInside[sample] ? -spacing : spacing) * cells;
  }
  return squared;
}
