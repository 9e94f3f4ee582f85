/**
 * Lists what the surface crosses in part of a slice of constant z, so that later loops run over work and nothing else.
 * Cells and edges are named by the spot of their lowest sample, x + nx * y.
 */
import type { Grid } from './input.js';
import { Scratch } from './scratch.js';

/** The most spots listed at once. Lists of a fixed size are quicker to reach than ones that may grow. */
export const BATCH = 4096;

const cells = new Int32Array(2 * BATCH);
const edges = new Int32Array(3 * BATCH);

/** What `findCrossings` last found. */
export const crossings = {
  /** Pairs of spot and sign pattern, in which bit x + 2y + 4z is the cell's corner (x, y, z). */
  cells,
  cellCount: 0,
  /** The spots of the edges along x, y and z: three lists, `BATCH` apart. */
  edges,
  edgeCounts: [0, 0, 0],
};

/** What can start at a sample. */
const X_EDGE = 1;
const Y_EDGE = 2;
const Z_EDGE = 4;
const CELL = 8;

const CROSSED_IN_PATTERN = Uint8Array.from({ length: 256 }, (_, pattern) => {
  const differsFromFirst = (corner: number) => (pattern ^ (pattern >> corner)) & 1;
  return differsFromFirst(1) * X_EDGE + differsFromFirst(2) * Y_EDGE + differsFromFirst(4) * Z_EDGE + CELL;
});

/** 32 samples in a row span this many cells. */
const CELLS_PER_WORD = 31;

const startsList = new Scratch(Uint8Array);

/** What starts at each spot: nothing in the padding, and on a far border only the edges along that border. */
export function listStarts({ nx, ny, padding }: Grid): Uint8Array {
  const starts = startsList.reserve(nx * ny);
  const lastX = nx - 1 - padding;
  const lastY = ny - 1 - padding;
  for (let y = 0, spot = 0; y < ny; y++) {
    const inRow = y < padding || y > lastY ? 0 : y < lastY ? X_EDGE | Y_EDGE | Z_EDGE | CELL : X_EDGE | Z_EDGE;
    for (let x = 0; x < nx; x++, spot++) {
      starts[spot] = x < padding || x > lastX ? 0 : x < lastX ? inRow : inRow & (Y_EDGE | Z_EDGE);
    }
  }
  return starts;
}

/** Fills `crossings` for up to `BATCH` spots of slice `z`, those before `endSpot`. */
export function findCrossings(grid: Grid, signs: Int32Array, starts: Uint8Array, z: number, endSpot: number): void {
  const nx = grid.nx | 0;
  const slice = Math.imul(nx, grid.ny);
  const isLastSlice = z === grid.nz - 1 - grid.padding;
  const inSlice = isLastSlice ? X_EDGE | Y_EDGE : X_EDGE | Y_EDGE | Z_EDGE | CELL;
  const nearSlice = Math.imul(z, slice);
  const farSlice = isLastSlice ? nearSlice : (nearSlice + slice) | 0;
  let cellEnd = 0;
  let xEnd = 0;
  let yEnd = BATCH;
  let zEnd = 2 * BATCH;

  for (let first = Math.max(0, endSpot - BATCH) | 0; first < endSpot; first = (first + CELLS_PER_WORD) | 0) {
    // The four rows of samples along a row of cells.
    const nearLow = signsFrom(signs, (nearSlice + first) | 0);
    const nearHigh = signsFrom(signs, (nearSlice + first + nx) | 0);
    const farLow = signsFrom(signs, (farSlice + first) | 0);
    const farHigh = signsFrom(signs, (farSlice + first + nx) | 0);
    const anyRock = nearLow | nearHigh | farLow | farHigh;
    const allRock = nearLow & nearHigh & farLow & farHigh;
    let crossed = (anyRock | (anyRock >> 1)) & ~(allRock & (allRock >> 1)) & 0x7fffffff;
    if (crossed === 0) {
      // Open water and deep rock go on for long, and two comparisons a word can pass over them.
      const alike = samplesAlike(signs, nearSlice + first, farSlice + first, nearLow, endSpot - first + nx);
      first = (first + Math.max(0, alike - nx - CELLS_PER_WORD)) | 0;
      continue;
    }
    if (endSpot - first < CELLS_PER_WORD) crossed &= (1 << (endSpot - first)) - 1;

    for (; crossed !== 0; crossed &= crossed - 1) {
      const bit = 31 - Math.clz32(crossed & -crossed);
      const spot = (first + bit) | 0;
      const pattern =
        ((nearLow >> bit) & 3) |
        (((nearHigh >> bit) & 3) << 2) |
        (((farLow >> bit) & 3) << 4) |
        (((farHigh >> bit) & 3) << 6);
      const found = CROSSED_IN_PATTERN[pattern] & starts[spot] & inSlice;
      // Always writing, and advancing only on a find, avoids branches that the processor cannot predict.
      edges[xEnd] = edges[yEnd] = edges[zEnd] = cells[cellEnd] = spot;
      cells[cellEnd | 1] = pattern;
      xEnd = (xEnd + (found & X_EDGE)) | 0;
      yEnd = (yEnd + ((found & Y_EDGE) >> 1)) | 0;
      zEnd = (zEnd + ((found & Z_EDGE) >> 2)) | 0;
      cellEnd = (cellEnd + ((found & CELL) >> 2)) | 0;
    }
  }
  crossings.cellCount = cellEnd >> 1;
  crossings.edgeCounts[0] = xEnd;
  crossings.edgeCounts[1] = yEnd - BATCH;
  crossings.edgeCounts[2] = zEnd - 2 * BATCH;
}

/** Given that 32 samples from `near` and from `far` have the signs `fill`, a count that surely do. It stops at `limit`. */
function samplesAlike(signs: Int32Array, near: number, far: number, fill: number, limit: number): number {
  let alike = 0;
  while (alike < limit && signs[((near + alike) >> 5) + 1] === fill && signs[((far + alike) >> 5) + 1] === fill) {
    alike = (alike + 32) | 0;
  }
  return alike;
}

/** The signs of the 32 samples from `first` on. Shift counts wrap at 32, so the second word moves in two steps. */
const signsFrom = (signs: Int32Array, first: number): number =>
  (signs[first >> 5] >>> first) | ((signs[(first >> 5) + 1] << 1) << ~first);
