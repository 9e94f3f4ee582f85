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
  return runSquares((heap) => trace(heap, linkCrossings(heap, plane), options.open));
}

/** As simd/link.ts lays out records and reads steps. */
const RECORD_BYTES = 12;
const TOP_EDGE = 2;
const STEPS = new Uint8Array(16 * 8);
SQUARE_SEGMENTS.forEach((segments, mask) => {
  const steps = segments.flatMap(([from, to]) => [4 * from, 4 * to, Number(from === TOP_EDGE), 1]);
  STEPS.set(steps, 8 * mask);
});

interface Records {
  first: number;
  end: number;
}

/** In cells: the least distance from a sample that single precision keeps, so that no ring shrinks to nothing. */
function leastGap({ width, height, placement: { origin, spacing } }: Plane): number {
  const farthest = Math.max(Math.abs(origin[0]) / spacing[0] + width, Math.abs(origin[1]) / spacing[1] + height);
  return Math.min(0.5, farthest / (1 << 23));
}

/** Leaves a record for each crossed edge at the top of the heap. */
function linkCrossings(heap: SquaresHeap, plane: Plane): Records {
  const { width } = plane;
  const strips = new Strips(heap, plane, leastGap(plane), 1);
  const cells = width + 1;
  const steps = heap.put(STEPS);
  const below = heap.allocate(4 * cells);
  const scratch = heap.allocate(5 * cells + 48);
  const frame = heap.allocate(4 * (cells + 1));
  heap
    .view(Int32Array, frame, cells + 1)
    .fill(-1)
    .fill(0, 1, cells);

  const { record, samples } = strips;
  const first = heap.top;
  let end = first;
  strips.forEach((firstRow, rows) => {
    heap.top = first;
    heap.allocate(end - first + 2 * RECORD_BYTES * cells * rows);
    // WebAssembly gives addresses above 2 GB as negative numbers.
    end = heap.kernels.linkCells(record, samples, width, firstRow, rows, steps, frame, below, scratch, end) >>> 0;
  });
  return { first, end };
}

function trace(heap: SquaresHeap, { first, end }: Records, isOpen = false): Float32Array[] {
  const points = (end - first) / RECORD_BYTES;
  // A line has two points or more. A ring has four or more, and may repeat one.
  const out = heap.allocate(10 * points);
  const endsAt = heap.allocate(2 * points);
  const count = (isOpen ? heap.kernels.traceLines : heap.kernels.traceRings)(first, end, out, endsAt);
  if (count === 0) return [];
  const ends = heap.view(Int32Array, endsAt, count);
  const { buffer } = heap.view(Float32Array, out, ends[count - 1]).slice();
  const paths = new Array<Float32Array>(count);
  for (let n = 0, start = 0; n < count; start = ends[n++])
    paths[n] = new Float32Array(buffer, 4 * start, ends[n] - start);
  return paths;
}
