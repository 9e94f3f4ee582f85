import { SQUARE_SEGMENTS } from './case-triangles.js';
import { readPlane, type ContourOptions, type GridSize, type Plane, type SquareValues } from './input.js';
import { runSquares, Strips, type SquaresHeap } from './strips.js';

const OPTION_NAMES = ['iso', 'vertices', 'spacing', 'origin', 'open'] as const;

/**
 * The outlines of what is solid, as closed rings of x, y pairs in which the first point is not repeated.
 *
 * Sample (i, j) sits at `origin` + (i, j) * `spacing`. NaN and the outside of the grid are empty, and rings close half
 * way to them, unless `open` is set. Solid lies to a ring's left with y up: outer rings have positive area, holes
 * negative. Diagonal solid corners stay apart. A ring comes before those inside it. All are views of one new buffer.
 */
export function contours(values: SquareValues, size: GridSize, options: ContourOptions = {}): Float32Array[] {
  const plane = readPlane('contours', values, size, options, OPTION_NAMES);
  return runSquares((heap) => trace(heap, findFragments(heap, plane, options.open), options.open));
}

/** As simd/fragments.ts and simd/link.ts lay them out. A point takes most room in a fragment of its own. */
const RECORD_BYTES = 16;
const LEAST_FRAGMENT_BYTES = 16;
const BOTTOM_EDGE = 0;
const STEPS = new Uint8Array(16 * 8);
SQUARE_SEGMENTS.forEach((segments, mask) => {
  const steps = segments.flatMap(([from, to]) => [4 * from, 4 * to, Number(to === BOTTOM_EDGE), 1]);
  STEPS.set(steps, 8 * mask);
});

interface Pool {
  first: number;
  end: number;
}

/** In cells: the least distance from a sample that single precision keeps, so that no ring shrinks to nothing. */
function leastGap({ width, height, placement: { origin, spacing } }: Plane): number {
  const farthest = Math.max(Math.abs(origin[0]) / spacing[0] + width, Math.abs(origin[1]) / spacing[1] + height);
  return Math.min(0.5, farthest / (1 << 23));
}

/** Leaves the rings' fragments at the top of the heap. */
function findFragments(heap: SquaresHeap, plane: Plane, isOpen = false): Pool {
  const { width } = plane;
  const strips = new Strips(heap, plane, leastGap(plane), 1);
  const cells = width + 1;
  const steps = heap.put(STEPS);
  const kept = heap.allocate(8 + 4 * cells);
  const scratch = heap.allocate(5 * cells + 48);
  const frame = heap.allocate(4 * (cells + 1));
  heap
    .view(Int32Array, frame, cells + 1)
    .fill(-1)
    .fill(0, 1, cells);

  // Two to a cell, and some of the last strip's top row.
  const mostPoints = cells * (2 * strips.rows + 1);
  let records = heap.allocate(RECORD_BYTES * mostPoints);
  let spare = heap.allocate(RECORD_BYTES * mostPoints);

  const { linkCells } = heap.kernels;
  const { record, samples } = strips;
  const first = heap.top;
  let end = first;
  strips.forEach((y, rows) => {
    heap.top = first;
    heap.allocate(end - first + LEAST_FRAGMENT_BYTES * mostPoints);
    // WebAssembly gives addresses above 2 GB as negative numbers.
    end = linkCells(record, samples, width, y, rows, steps, frame, +isOpen, kept, scratch, records, end) >>> 0;
    [records, spare] = [spare, records];
  });
  return { first, end };
}

function trace(heap: SquaresHeap, { first, end }: Pool, isOpen = false): Float32Array[] {
  const out = heap.allocate(end - first);
  const endsAt = heap.allocate((4 * (end - first)) / LEAST_FRAGMENT_BYTES);
  const count = heap.kernels.tracePaths(first, end, +isOpen, out, endsAt);
  if (count === 0) return [];
  const ends = heap.view(Int32Array, endsAt, count);
  const { buffer } = heap.view(Float32Array, out, ends[count - 1]).slice();
  const paths = new Array<Float32Array>(count);
  for (let n = 0, start = 0; n < count; start = ends[n++])
    paths[n] = new Float32Array(buffer, 4 * start, ends[n] - start);
  return paths;
}
