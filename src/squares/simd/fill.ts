// Fills cells with triangles that share their vertices. Vertices are numbered as they are first used, and `vertices` is
// the address of their count, which their x and y follow as floats, from 8 bytes on.
//
// A slot is a word that holds a vertex's number plus one, or 0. There is one for each sample, in `samples`, and one for
// each edge of a row of cells, in the three rows of `edges`.
import { crossingShares, placed } from './plane';

const SOLID_CASE = 15;
/** For each point of a cell's outline, where its slots for the present row begin. */
const SLOT_ROWS = memory.data(32, 16);

function addVertex(plane: usize, vertices: usize, slot: usize, x: f64, y: f64): i32 {
  const count = load<i32>(vertices) + 1;
  store<i32>(vertices, count);
  store<i32>(slot, count);
  v128.store_lane<u64>(vertices + 8 * count, placed(plane, f64x2(x, y)), 0);
  return count;
}

function vertexOnSample(plane: usize, vertices: usize, row: usize, x: i32, y: i32): i32 {
  const slot = row + 4 * x;
  return (load<i32>(slot) || addVertex(plane, vertices, slot, x, y)) - 1;
}

/** Two triangles. `lower` and `upper` are the slots of the rows at its bottom and top. */
function addRectangle(
  plane: usize,
  vertices: usize,
  lower: usize,
  upper: usize,
  left: i32,
  bottom: i32,
  right: i32,
  top: i32,
  indices: usize,
): void {
  const hub = vertexOnSample(plane, vertices, lower, left, bottom);
  store<i32>(indices, hub);
  store<i32>(indices, vertexOnSample(plane, vertices, lower, right, bottom), 4);
  const opposite = vertexOnSample(plane, vertices, upper, right, top);
  store<i32>(indices, opposite, 8);
  store<i32>(indices, hub, 12);
  store<i32>(indices, opposite, 16);
  store<i32>(indices, vertexOnSample(plane, vertices, upper, left, top), 20);
}

/** Adds a solid rectangle, after `fillCells` has kept every row of `samples`. */
export function fillBlock(
  plane: usize,
  vertices: usize,
  samples: usize,
  width: i32,
  left: i32,
  bottom: i32,
  right: i32,
  top: i32,
  indices: usize,
): void {
  const rowBytes = (4 * width) as usize;
  addRectangle(
    plane,
    vertices,
    samples + rowBytes * bottom,
    samples + rowBytes * top,
    left,
    bottom,
    right,
    top,
    indices,
  );
}

/** How far from one sample toward another the outline crosses, in whole 2,048ths: the grain of floats from 4,096 up. */
function offsetAlong(plane: usize, from: usize, to: usize): f64 {
  const near = load<f32>(from);
  const far = load<f32>(to);
  const shares = crossingShares(plane, f64x2.splat(max(near, far)), f64x2.splat(min(near, far)), false);
  const share = (f64x2.extract_lane(shares, 0) as f32) + 4096 - 4096;
  return near > far ? share : 1 - share;
}

/** `halves` is the point's x and y in its cell, in half cells, a byte each. `sample` is the cell's bottom left. */
function addOutlineVertex(
  plane: usize,
  vertices: usize,
  slot: usize,
  halves: usize,
  sample: usize,
  rowBytes: usize,
  x: i32,
  y: i32,
): i32 {
  const across = load<u8>(halves) as i32;
  const up = load<u8>(halves, 1) as i32;
  const from = sample + 4 * (across >> 1) + rowBytes * (up >> 1);
  const offsetX = across & 1 ? offsetAlong(plane, from, from + 4) : 0;
  const offsetY = up & 1 ? offsetAlong(plane, from, from + rowBytes) : 0;
  return addVertex(plane, vertices, slot, offsetX + (x + (across >> 1)), offsetY + (y + (up >> 1)));
}

/** Clears the slots that a row of cells is the first to use, and notes where each point's are. */
function beginRow(lower: usize, upper: usize, edges: usize, rowBytes: usize, y: i32): void {
  const bottom = edges + rowBytes * (y & 1);
  const top = edges + rowBytes * (~y & 1);
  const sides = edges + 2 * rowBytes;
  memory.fill(upper, 0, rowBytes);
  memory.fill(top, 0, rowBytes);
  memory.fill(sides, 0, rowBytes);
  v128.store(SLOT_ROWS, i32x4(lower as i32, bottom as i32, (lower + 4) as i32, (sides + 4) as i32));
  v128.store(SLOT_ROWS, i32x4((upper + 4) as i32, top as i32, upper as i32, sides as i32), 16);
}

/**
 * Writes the indices of a strip whose first row is `firstRow`. The first rows of `samples` and `edges` start as 0.
 * If `isMerged`, solid cells are left for `fillBlock`, and `samples` has every row; otherwise it has two.
 *
 * `table` has 16 bytes of corner counts, one for each case; then 16 of `halves`; then 16 for each case, which begin
 * with the outline's points at its triangles' corners.
 */
export function fillCells(
  plane: usize,
  strip: usize,
  width: i32,
  firstRow: i32,
  rows: i32,
  cases: usize,
  table: usize,
  isMerged: i32,
  samples: usize,
  edges: usize,
  vertices: usize,
  indices: usize,
): void {
  const rowBytes = (4 * width) as usize;
  const keptRows = isMerged ? -1 : 1;
  const counts = v128.load(table);
  for (let y = firstRow; y < firstRow + rows; y++, strip += rowBytes, cases += width - 1) {
    const lower = samples + rowBytes * (y & keptRows);
    const upper = samples + rowBytes * ((y + 1) & keptRows);
    beginRow(lower, upper, edges, rowBytes, y);
    for (let first = 0; first < width - 1; first += 16) {
      const hasCorners = i8x16.gt_s(i8x16.swizzle(counts, v128.load(cases + first)), i8x16.splat(0));
      const inRow = (1 << min(16, width - 1 - first)) - 1;
      for (let cells = i8x16.bitmask(hasCorners) & inRow; cells; cells &= cells - 1) {
        const x = first + ctz(cells);
        const mask = load<u8>(cases + x) as i32;
        if (mask === SOLID_CASE) {
          addRectangle(plane, vertices, lower, upper, x, y, x + 1, y + 1, indices);
          indices += 24;
          continue;
        }
        const corners = table + 32 + 16 * mask;
        for (let corner = corners; corner < corners + load<u8>(table + mask); corner++, indices += 4) {
          const point = load<u8>(corner) as usize;
          const slot = load<usize>(SLOT_ROWS + 4 * point) + 4 * x;
          const halves = table + 16 + 2 * point;
          const vertex =
            load<i32>(slot) || addOutlineVertex(plane, vertices, slot, halves, strip + 4 * x, rowBytes, x, y);
          store<i32>(indices, vertex - 1);
        }
      }
    }
  }
}
