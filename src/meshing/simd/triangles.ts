// Turns the list that cells.ts makes into vertices and triangles.
import { X_EDGE, Y_EDGE, Z_EDGE } from './cells';
import { BATCH, CASE_BYTES, CASES, cornerCountOf, integerOf, PADDING, SIZE, SLOTS, SPOT_BYTES } from './grid';
import { addVertices } from './vertices';

/** A batch's crossed edges along each axis, as places in it, and its triangles' corners, as slots. All are 16 bits. */
const X_EDGES = memory.data(2 * BATCH + 16, 16);
const Y_EDGES = memory.data(2 * BATCH + 16, 16);
const Z_EDGES = memory.data(2 * BATCH + 16, 16);
const CORNERS = memory.data(2 * CASE_BYTES * BATCH, 16);

/** Gives the end of the corners. Writing a whole case and keeping what counts spares a loop that would end unpredictably. */
function listCorners(cases: usize, entry: usize, end: usize, parity: i32): usize {
  const flip = i8x16.splat(parity as i8);
  let corner = CORNERS;
  do {
    const pattern = load<u8>(entry) as i32;
    const firstSlot = i16x8.shl(v128.load16_splat(entry, 2), 3);
    const slots = v128.xor(v128.load(cases + CASE_BYTES * pattern), flip);
    v128.store(corner, i16x8.add(firstSlot, i16x8.extend_low_i8x16_u(slots)));
    v128.store(corner, i16x8.add(firstSlot, i16x8.extend_high_i8x16_u(slots)), 16);
    corner += 2 * cornerCountOf(cases, pattern);
    entry += 4;
  } while (entry < end);
  return corner;
}

/** Looks up the vertex in each listed slot, and gives the end of the indices. */
function writeIndices(slots: usize, end: usize, out: usize, indexBytes: i32): usize {
  let corner = CORNERS;
  if (end === corner) return out;
  do {
    const a = load<u32>(slots + 4 * (load<u16>(corner) as usize));
    const b = load<u32>(slots + 4 * (load<u16>(corner, 2) as usize));
    const c = load<u32>(slots + 4 * (load<u16>(corner, 4) as usize));
    if (indexBytes === 2) {
      store<u16>(out, a);
      store<u16>(out, b, 2);
      store<u16>(out, c, 4);
    } else {
      store<u32>(out, a);
      store<u32>(out, b, 4);
      store<u32>(out, c, 8);
    }
    corner += 6;
    out += 3 * indexBytes;
  } while (corner < end);
  return out;
}

/**
 * Meshes slices `low` to `high` from their list, numbering vertices from `vertex`. `floats` starts at slice `firstSlice`,
 * and may be read for a slice either side. Up to four vertices' room past the positions and normals is overwritten.
 */
export function meshCells(
  grid: usize,
  floats: usize,
  firstSlice: i32,
  low: i32,
  high: i32,
  list: usize,
  vertex: i32,
  positions: usize,
  normals: usize,
  indices: usize,
  indexBytes: i32,
): void {
  const nx = integerOf(grid, SIZE);
  const ny = integerOf(grid, SIZE + 1);
  const spots = nx * (ny - integerOf(grid, PADDING));
  const cases = integerOf(grid, CASES) as usize;
  const slots = integerOf(grid, SLOTS) as usize;
  // From here on they are where vertex 0 would be.
  positions -= 12 * vertex;
  normals -= 12 * vertex;

  for (let z = high; z >= low; z--) {
    for (let endSpot = spots; endSpot > 0; endSpot -= BATCH) {
      const entries = list + 4;
      list = entries + 4 * load<u32>(list);
      if (list === entries) continue;

      let xEnd = X_EDGES;
      let yEnd = Y_EDGES;
      let zEnd = Z_EDGES;
      for (let entry = entries; entry < list; entry += 4) {
        // Always writing, and advancing only on a find, avoids branches that the processor cannot predict.
        const edges = load<u8>(entry, 1) as usize;
        const place = load<u16>(entry, 2);
        store<u16>(xEnd, place);
        store<u16>(yEnd, place);
        store<u16>(zEnd, place);
        xEnd += edges & X_EDGE;
        yEnd += (edges & Y_EDGE) >> 1;
        zEnd += (edges & Z_EDGE) >> 3;
      }

      const spot = max(0, endSpot - BATCH);
      const samples = floats + 4 * ((z - firstSlice) * nx * ny + spot);
      vertex = addVertices(grid, 0, X_EDGES, xEnd, samples, spot, z, vertex, positions, normals);
      vertex = addVertices(grid, 1, Y_EDGES, yEnd, samples, spot, z, vertex, positions, normals);
      vertex = addVertices(grid, 2, Z_EDGES, zEnd, samples, spot, z, vertex, positions, normals);

      const cornersEnd = listCorners(cases, entries, list, z & 1);
      const batchSlots = slots + SPOT_BYTES * spot;
      // Each call is compiled for its own width.
      if (indexBytes === 2) indices = writeIndices(batchSlots, cornersEnd, indices, 2);
      else indices = writeIndices(batchSlots, cornersEnd, indices, 4);
    }
  }
}
