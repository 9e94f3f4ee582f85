import { crossingShare } from '../math/crossing.js';
import { Scratch, Spool, trimScratch } from '../meshing/cubes/scratch.js';
import { packSigns } from '../meshing/cubes/signs.js';
import { cornerMask, TOP_LEFT, TOP_RIGHT } from './corner-mask.js';
import { readPlane, refuseValue, type GridSize, type Plane, type SquareOptions, type SquareValues } from './input.js';

/**
 * The outlines of what is solid, as closed rings of x, y pairs in which the first point is not repeated.
 *
 * Sample (i, j) sits at (i, j). Outside the grid is empty, and rings close half a cell beyond its outer samples.
 * Solid lies to a ring's left with y up: outer rings have positive area, holes negative. Diagonal solid corners stay
 * apart. A ring comes before those inside it. NaN is refused. The rings are views of one new buffer.
 */
export function contours(
  values: SquareValues,
  size: GridSize,
  options: Pick<SquareOptions, 'iso' | 'vertices'> = {},
): Float32Array[] {
  try {
    const ringEnds = traceRings(readPlane('contours', values, size, options, ['iso', 'vertices']));
    const coordinates = new Float32Array(coordinateList.length);
    coordinateList.copyTo(coordinates);
    const { buffer, BYTES_PER_ELEMENT } = coordinates;
    return ringEnds.map((end, ring) => {
      const start = ring > 0 ? ringEnds[ring - 1] : 0;
      return new Float32Array(buffer, start * BYTES_PER_ELEMENT, end - start);
    });
  } finally {
    trimScratch();
  }
}

const coordinateList = new Spool(Float32Array);
const untracedBits = new Scratch(Int32Array);

/** Coordinates are gathered here before they join the list, because a loop reaches one fixed array fastest. */
const batch = new Float32Array(4096);

/** Traces every ring into `coordinateList`, and gives where each ends. */
function traceRings(plane: Plane): number[] {
  const { field, iso, width, height } = plane;
  const grid = { field, pairs: undefined, iso, nx: width, ny: height, nz: 1 };
  const signs = packSigns(grid, (index) => refuseValue(plane, index));
  const words = (width * height + 31) >> 5;
  const untraced = markRunStarts(plane, signs, words);

  const ringEnds: number[] = [];
  let coordinateCount = 0;
  coordinateList.clear();
  for (let word = 0; word < words; word++) {
    while (untraced[word] !== 0) {
      const start = 32 * word + 31 - Math.clz32(untraced[word] & -untraced[word]);
      coordinateCount += traceRing(plane, signs, untraced, start);
      ringEnds.push(coordinateCount);
    }
  }
  return ringEnds;
}

/** A bit for each solid sample with none to its left. Every ring passes one, and clears those that it passes. */
function markRunStarts({ width, height }: Plane, signs: Int32Array, words: number): Int32Array {
  const count = width * height;
  const starts = untracedBits.reserve(words);
  for (let word = 0, carry = 0; word < words; word++) {
    const bits = signs[word];
    starts[word] = bits & ~((bits << 1) | carry);
    carry = bits >>> 31;
  }
  for (let at = 0; at < count; at += width) starts[at >> 5] |= signs[at >> 5] & (1 << at);
  starts[words - 1] &= -1 >>> -count;
  return starts;
}

const bitAt = (bits: Int32Array, at: number): boolean => ((bits[at >> 5] >> at) & 1) === 1;

/**
 * Follows a ring from the left side of the solid sample `start`, and says how many coordinates it added.
 * The walker stands on an edge with a solid sample on its left hand, and looks at the square ahead. It steers by the
 * packed signs, which stay in the cache, so it never waits for the samples themselves.
 */
function traceRing(plane: Plane, signs: Int32Array, untraced: Int32Array, start: number): number {
  const { field, iso, width, height, atMidpoints } = plane;
  // The least distance from a sample that single precision keeps, so that no ring shrinks to nothing.
  const gap = atMidpoints ? 0.5 : Math.max(width, height) / (1 << 23);

  let at = start;
  let x = start % width;
  let y = (start / width) | 0;
  // From the solid sample to the empty one, and then a quarter turn counter-clockwise; also as steps in the field.
  let outX = -1;
  let outY = 0;
  let out = -1;
  let ahead = -width | 0;
  let batched = 0;
  let count = 0;
  do {
    const isInterior = x > 0 && y > 0 && x < width - 1 && y < height - 1;
    const hasOut = isInterior || isInside(plane, x + outX, y + outY);
    const hasAhead = isInterior || isInside(plane, x - outY, y + outX);

    const share = hasOut ? crossingShare(field[at], field[(at + out) | 0], iso, gap) : 0.5;
    batch[batched] = x + outX * share;
    batch[batched | 1] = y + outY * share;
    batched = (batched + 2) | 0;
    if (batched === batch.length) {
      count += flushBatch(batched);
      batched = 0;
    }
    untraced[at >> 5] &= ~((outX >>> 31) << at);

    const next = (at + ahead) | 0;
    const aheadLeft = hasAhead && bitAt(signs, next);
    const aheadRight = hasAhead && hasOut && bitAt(signs, (next + out) | 0);
    const square = cornerMask(true, false, aheadRight, aheadLeft);
    const wasOut = out;
    const wasOutX = outX;
    if ((square & TOP_LEFT) === 0) {
      // Turning left whatever lies diagonally ahead is what keeps diagonal corners apart.
      out = ahead;
      ahead = -wasOut | 0;
      outX = -outY | 0;
      outY = wasOutX;
      continue;
    }
    at = next;
    x = (x - outY) | 0;
    y = (y + outX) | 0;
    if ((square & TOP_RIGHT) !== 0) {
      at = (at + out) | 0;
      x = (x + outX) | 0;
      y = (y + outY) | 0;
      out = -ahead | 0;
      ahead = wasOut;
      outX = outY;
      outY = -wasOutX | 0;
    }
  } while (at !== start || outX !== -1);
  return count + flushBatch(batched);
}

const isInside = ({ width, height }: Plane, x: number, y: number): boolean =>
  x >= 0 && y >= 0 && x < width && y < height;

function flushBatch(length: number): number {
  const { stage } = coordinateList;
  const first = coordinateList.extend(length);
  // Making a view costs more than copying a short ring.
  if (length > 64) stage.set(batch.subarray(0, length), first);
  else for (let n = 0; n < length; n++) stage[first + n] = batch[n];
  return length;
}
