import { crossingShare } from '../math/crossing.js';
import { Scratch, Spool, trimScratch } from '../meshing/cubes/scratch.js';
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
/** A bit for each sample: whether a ring has passed between it and its empty neighbour to the left. */
const tracedBits = new Scratch(Int32Array);

/** Every ring passes the left end of some run of solid samples, so one scan along the rows finds them all. */
function traceRings(plane: Plane): number[] {
  const { field, iso, width, height } = plane;
  const words = ((width * height) >>> 5) + 1;
  const traced = tracedBits.reserve(words).fill(0, 0, words);
  const ringEnds: number[] = [];
  let coordinateCount = 0;
  coordinateList.clear();

  for (let y = 0; y < height; y++) {
    const rowEnd = (y + 1) * width;
    for (let at = skipEmpty(field, y * width, rowEnd, iso); at < rowEnd;) {
      // NaN is neither solid nor empty, so it stops both scans and costs nothing to look for.
      if (!(field[at] >= iso)) refuseValue(plane, at);
      if (((traced[at >>> 5] >>> at) & 1) === 0) {
        coordinateCount += 2 * traceRing(plane, traced, at - y * width, y);
        ringEnds.push(coordinateCount);
      }
      at = skipEmpty(field, skipSolid(field, at + 1, rowEnd, iso), rowEnd, iso);
    }
  }
  return ringEnds;
}

// Most of the time on a smooth field goes to these two. Four samples a turn share the loop's own checks.

function skipEmpty(field: Float32Array, at: number, end: number, iso: number): number {
  for (const last = end - 4; at <= last; at = (at + 4) | 0) {
    if (!(field[at] < iso)) return at;
    if (!(field[(at + 1) | 0] < iso)) return at + 1;
    if (!(field[(at + 2) | 0] < iso)) return at + 2;
    if (!(field[(at + 3) | 0] < iso)) return at + 3;
  }
  while (at < end && field[at] < iso) at++;
  return at;
}

function skipSolid(field: Float32Array, at: number, end: number, iso: number): number {
  for (const last = end - 4; at <= last; at = (at + 4) | 0) {
    if (!(field[at] >= iso)) return at;
    if (!(field[(at + 1) | 0] >= iso)) return at + 1;
    if (!(field[(at + 2) | 0] >= iso)) return at + 2;
    if (!(field[(at + 3) | 0] >= iso)) return at + 3;
  }
  while (at < end && field[at] >= iso) at++;
  return at;
}

/**
 * Follows a ring from the left side of a solid sample, and says how many points it added.
 * The walker stands on an edge with the solid sample (x, y) on its left hand, and looks at the square ahead.
 */
function traceRing(plane: Plane, traced: Int32Array, startX: number, startY: number): number {
  const { field, iso, width, height, atMidpoints } = plane;
  const { stage } = coordinateList;
  // The least distance from a sample that single precision keeps, so that no ring shrinks to nothing.
  const gap = atMidpoints ? 0.5 : Math.max(width, height) / (1 << 23);
  const sampleAt = (x: number, y: number) =>
    x >>> 0 < width >>> 0 && y >>> 0 < height >>> 0 ? field[x + y * width] : NaN;

  let x = startX;
  let y = startY;
  // From the solid sample to the empty one. Ahead is a quarter turn counter-clockwise from it: (-outY, outX).
  let outX = -1;
  let outY = 0;
  let solid = sampleAt(x, y);
  let empty = sampleAt(x - 1, y);
  let count = 0;
  do {
    const share = crossingShare(solid, empty, iso, gap);
    const slot = coordinateList.extend(2);
    stage[slot] = x + outX * share;
    stage[slot + 1] = y + outY * share;
    count++;
    if (outX < 0) traced[(x + y * width) >>> 5] |= 1 << (x + y * width);

    const aheadX = -outY | 0;
    const aheadY = outX;
    const aheadLeft = sampleAt(x + aheadX, y + aheadY);
    const aheadRight = sampleAt(x + aheadX + outX, y + aheadY + outY);
    const square = cornerMask(true, false, aheadRight >= iso, aheadLeft >= iso);
    if ((square & TOP_LEFT) === 0) {
      // Turning left whatever lies diagonally ahead is what keeps diagonal corners apart.
      empty = aheadLeft;
      outX = aheadX;
      outY = aheadY;
    } else if ((square & TOP_RIGHT) === 0) {
      solid = aheadLeft;
      empty = aheadRight;
      x += aheadX;
      y += aheadY;
    } else {
      solid = aheadRight;
      x += aheadX + outX;
      y += aheadY + outY;
      outX = -aheadX | 0;
      outY = -aheadY | 0;
    }
  } while (x !== startX || y !== startY || outX !== -1);
  return count;
}
