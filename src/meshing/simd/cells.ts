// Lists the cells that the surface crosses, so that later loops run over work and nothing else, and counts the mesh.
//
// The list runs through the batches from the far end back, so that the vertices on a cell's far sides exist by the time
// it is reached. A batch is a count and then that many entries, 32 bits each: from the lowest, a byte of sign pattern
// in which bit x + 2y + 4z is corner (x, y, z), a byte for the crossed edges that start there, and the place in the batch.
import { BATCH, CASES, cornerCountOf, INDEX_COUNT, integerOf, PADDING, SIZE, STARTS, VERTEX_COUNT } from './grid';

/** What can start at a sample. Each has the bit of the corner at its far end. */
export const X_EDGE = 1 << 1;
export const Y_EDGE = 1 << 2;
export const Z_EDGE = 1 << 4;
const CELL = 1 << 7;

/** Eight bytes hold 57 signs from any bit on, and those span this many cells. */
const CELLS_PER_WORD = 56;

/** Writes what starts at each spot: nothing in the padding, and on a far border only the edges along that border. */
export function markStarts(grid: usize): void {
  const starts = integerOf(grid, STARTS) as usize;
  const nx = integerOf(grid, SIZE);
  const ny = integerOf(grid, SIZE + 1);
  const padding = integerOf(grid, PADDING);
  const lastX = nx - 1 - padding;
  const lastY = ny - 1 - padding;
  for (let y = 0; y < ny; y++) {
    const row = starts + nx * y;
    const inRow = y < padding || y > lastY ? 0 : y < lastY ? X_EDGE | Y_EDGE | Z_EDGE | CELL : X_EDGE | Z_EDGE;
    for (let x = 0; x < nx; x += 16) v128.store(row + x, i8x16.splat(inRow as i8));
    store<u8>(row + lastX, inRow & (Y_EDGE | Z_EDGE));
    for (let x = 0; x < padding; x++) {
      store<u8>(row + x, 0);
      store<u8>(row + nx - 1 - x, 0);
    }
  }
}

function signsFrom(signs: usize, first: i32): u64 {
  return load<u64>(signs + (first >> 3)) >> (first & 7);
}

/** Open water and deep rock go on for long. From cell `first`, passes over two words at a time while all signs are alike. */
function skipUniform(signs: usize, near: i32, far: i32, nx: i32, first: i32, count: i32): i32 {
  do {
    const at = signs + (first >> 3);
    const nearLow = v128.load(at + (near >> 3));
    const nearHigh = v128.load(at + ((near + nx) >> 3));
    const farLow = v128.load(at + (far >> 3));
    const farHigh = v128.load(at + ((far + nx) >> 3));
    const anyRock = v128.or(v128.or(nearLow, nearHigh), v128.or(farLow, farHigh));
    const allRock = v128.and(v128.and(nearLow, nearHigh), v128.and(farLow, farHigh));
    if (v128.any_true(anyRock) && v128.any_true(v128.not(allRock))) break;
    first += 2 * CELLS_PER_WORD;
  } while (first < count);
  return first;
}

/** Writes the pattern and place of each cell with mixed corners. `near` and `far` are the first cell's samples in two slices. */
function findMixed(signs: usize, near: i32, far: i32, nx: i32, count: i32, out: usize): usize {
  for (let first = 0; first < count; first += CELLS_PER_WORD) {
    first = skipUniform(signs, near, far, nx, first, count);
    if (first >= count) break;
    // The four rows of samples along a row of cells.
    const nearLow = signsFrom(signs + (first >> 3), near);
    const nearHigh = signsFrom(signs + (first >> 3), near + nx);
    const farLow = signsFrom(signs + (first >> 3), far);
    const farHigh = signsFrom(signs + (first >> 3), far + nx);
    const anyRock = nearLow | nearHigh | farLow | farHigh;
    const allRock = nearLow & nearHigh & farLow & farHigh;
    const inBatch = ((1 as u64) << min(CELLS_PER_WORD, count - first)) - 1;
    let mixed = (anyRock | (anyRock >> 1)) & ~(allRock & (allRock >> 1)) & inBatch;
    for (; mixed; mixed &= mixed - 1, out += 4) {
      const bit = ctz(mixed);
      const nearSide = ((nearLow >> bit) & 3) | (((nearHigh >> bit) & 3) << 2);
      const farSide = ((farLow >> bit) & 3) | (((farHigh >> bit) & 3) << 2);
      store<u16>(out, (nearSide | (farSide << 4)) as u16);
      store<u16>(out, first + (bit as i32), 2);
    }
  }
  return out;
}

function addTo(grid: usize, field: usize, count: i32): void {
  store<f64>(grid + 8 * field, load<f64>(grid + 8 * field) + count);
}

/** Notes and counts each entry's crossed edges and triangles. Where no cell starts, its pattern becomes 0, which has none. */
function countCrossings(grid: usize, entry: usize, end: usize, starts: usize, inSlice: i32): void {
  const cases = integerOf(grid, CASES) as usize;
  let vertices = 0;
  let indices = 0;
  do {
    const pattern = load<u8>(entry) as i32;
    const allowed = (load<u8>(starts + load<u16>(entry, 2)) as i32) & inSlice;
    const differsFromFirst = pattern ^ -(pattern & 1);
    const edges = differsFromFirst & allowed & ~CELL;
    const kept = pattern & -(allowed >> 7);
    store<u16>(entry, kept | (edges << 8));
    vertices += popcnt(edges);
    indices += cornerCountOf(cases, kept);
    entry += 4;
  } while (entry < end);
  addTo(grid, VERTEX_COUNT, vertices);
  addTo(grid, INDEX_COUNT, indices);
}

/**
 * Lists slices `low` to `high` at `out`, and gives the list's end. `signs` starts at slice `firstSlice`, and may be read
 * for a row past its end.
 */
export function listCells(grid: usize, signs: usize, firstSlice: i32, low: i32, high: i32, out: usize): usize {
  const nx = integerOf(grid, SIZE);
  const ny = integerOf(grid, SIZE + 1);
  const padding = integerOf(grid, PADDING);
  const lastSlice = integerOf(grid, SIZE + 2) - 1 - padding;
  const starts = integerOf(grid, STARTS) as usize;
  store<f64>(grid + 8 * VERTEX_COUNT, 0);
  store<f64>(grid + 8 * INDEX_COUNT, 0);

  for (let z = high; z >= low; z--) {
    const near = (z - firstSlice) * nx * ny;
    const far = z === lastSlice ? near : near + nx * ny;
    const inSlice = z === lastSlice ? X_EDGE | Y_EDGE : X_EDGE | Y_EDGE | Z_EDGE | CELL;
    for (let endSpot = nx * (ny - padding); endSpot > 0; endSpot -= BATCH) {
      const firstSpot = max(0, endSpot - BATCH);
      const entries = out + 4;
      const end = findMixed(signs, near + firstSpot, far + firstSpot, nx, endSpot - firstSpot, entries);
      store<u32>(out, (end - entries) >> 2);
      if (end > entries) countCrossings(grid, entries, end, starts + firstSpot, inSlice);
      out = end;
    }
  }
  return out;
}
