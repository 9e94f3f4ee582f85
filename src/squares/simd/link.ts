// Makes a record for each crossed edge, in the order of the rows, and links it to the next along its ring. A record is
// x and y as floats, then the next record's address, whose two low bits are flags.
//
// The grid is framed by NaN, which is empty, so every ring closes. The frame's rows are in the strip; its columns are
// masked in. Cell x has samples x - 1 and x, so a row has one cell more than it has samples.
import { crossingShares, isoOf, leastSolid, placed, solidBytes } from './plane';

export const RECORD_BYTES: usize = 12;
export const LINK = 8;
/** Flags: a run of solid samples starts to the right of this point; the step from it is in a cell that touches NaN. */
export const STARTS_RUN: usize = 1;
export const BORDERS_HOLE: usize = 2;

/** The records on the present cell's edges: bottom, right, top and left. */
const EDGES = memory.data(16, 16);

/** A bit for each sample, in words of 64 that are 0 beyond the row. */
function packRow(row: usize, width: i32, least: v128, signs: usize): void {
  for (let x = 0; x < width; x += 32) {
    store<u16>(signs + (x >> 3), i8x16.bitmask(solidBytes(row + 4 * x, least)));
    store<u16>(signs + (x >> 3), i8x16.bitmask(solidBytes(row + 4 * x + 64, least)), 2);
  }
  const last = signs + 8 * (width >> 6);
  store<u64>(last, load<u64>(last) & ~((-1 as u64) << ((width & 63) as u64)));
}

/** Writes where the lowest bit of `cells` is, and clears it. */
function listLowest(cells: u64, first: i32, entry: usize): u64 {
  store<i32>(entry, first + (ctz(cells) as i32));
  return cells & (cells - 1);
}

/** Lists the cells between two rows of signs that the outline passes, and gives the list's end. */
function listCrossedCells(lower: usize, upper: usize, words: i32, list: usize): usize {
  let lowerCarry: u64 = 0;
  let upperCarry: u64 = 0;
  for (let word = 0; word < words; word++) {
    const bottom = load<u64>(lower + 8 * word);
    const top = load<u64>(upper + 8 * word);
    let cells = (bottom ^ top) | (bottom ^ ((bottom << 1) | lowerCarry)) | (top ^ ((top << 1) | upperCarry));
    lowerCarry = bottom >> 63;
    upperCarry = top >> 63;
    let entry = list;
    list += 4 * (popcnt(cells) as usize);
    // Four at a time, needed or not: that is quicker than a loop whose length the processor cannot guess.
    do {
      cells = listLowest(cells, 64 * word, entry);
      cells = listLowest(cells, 64 * word, entry + 4);
      cells = listLowest(cells, 64 * word, entry + 8);
      cells = listLowest(cells, 64 * word, entry + 12);
      entry += 16;
    } while (cells);
  }
  return list;
}

/** The points on a cell's top and right edges, as four floats. `corner` is x and y of the sample that they share. */
function crossings(plane: usize, samples: v128, corner: v128, areFinite: bool): v128 {
  const shared = f64x2.promote_low_f32x4(i32x4.shuffle(samples, samples, 2, 2, 2, 2));
  const others = f64x2.promote_low_f32x4(i32x4.shuffle(samples, samples, 3, 1, 3, 1));
  const isSolid = f64x2.ge(shared, isoOf(plane));
  const solid = v128.bitselect(shared, others, isSolid);
  const shares = crossingShares(plane, solid, v128.bitselect(others, shared, isSolid), areFinite);
  const along = v128.bitselect(
    f64x2.sub(corner, shares),
    f64x2.add(f64x2.sub(corner, f64x2.splat(1)), shares),
    isSolid,
  );
  return i32x4.shuffle(placed(plane, along), placed(plane, corner), 0, 5, 4, 1);
}

/** A step is the offsets in `EDGES` of where it comes from and goes to, and its flag. */
function linkStep(step: usize, flags: usize): void {
  const to = load<usize>(EDGES + load<u8>(step, 1));
  store<usize>(load<usize>(EDGES + load<u8>(step)), to | load<u8>(step, 2) | flags, LINK);
}

/**
 * Adds the records of a strip, whose first row is `y`, at `end`, and gives the new end. `steps` has 8 bytes for each
 * case: two steps of 4, of which the last byte says whether the step is there.
 *
 * `frame` has a word for each column from -1 to `width`: all ones at those two, and otherwise 0. `below` has a word for
 * each cell of a row, and is kept from strip to strip. `scratch` is room for 5 bytes a cell of a row, and 48 more.
 */
export function linkCells(
  plane: usize,
  strip: usize,
  width: i32,
  y: i32,
  rows: i32,
  steps: usize,
  frame: usize,
  below: usize,
  scratch: usize,
  end: usize,
): usize {
  const least = leastSolid(plane);
  const words = (width >> 6) + 1;
  const rowBytes = (4 * width) as usize;
  const list = scratch + 16 * words;
  packRow(strip, width, least, scratch);
  for (let row = 0; row < rows; row++, strip += rowBytes) {
    const upperSigns = scratch + 8 * words * (~row & 1);
    packRow(strip + rowBytes, width, least, upperSigns);
    const listEnd = listCrossedCells(scratch + 8 * words * (row & 1), upperSigns, words, list);
    const lowerLeft = strip - 4;
    const upperLeft = lowerLeft + rowBytes;
    const topRight = i32x4.splat(y + row + 1);
    let right: usize = 0;
    for (let entry = list; entry < listEnd; entry += 4) {
      const x = load<i32>(entry);
      const pairs = v128.load_lane<u64>(upperLeft + 4 * x, v128.load_zero<u64>(lowerLeft + 4 * x), 1);
      const framed = v128.or(pairs, v128.load_splat<u64>(frame + 4 * x));
      const samples = i32x4.shuffle(framed, framed, 0, 1, 3, 2);
      const mask = i32x4.bitmask(f32x4.ge(samples, least));
      const zeros = f32x4.sub(samples, samples);
      const areFinite = !v128.any_true(zeros);
      const corner = f64x2.convert_low_i32x4_s(i32x4.replace_lane(topRight, 0, x));
      const points = crossings(plane, samples, corner, areFinite);

      // Both records are written. One whose edge is not crossed is given no room, so the next replaces it.
      const isCrossed = mask ^ (mask >> 1);
      const top = end;
      store<usize>(EDGES, load<usize>(below + 4 * x));
      store<usize>(EDGES, right, 12);
      right = top + RECORD_BYTES * ((isCrossed >> 2) & 1);
      end = right + RECORD_BYTES * ((isCrossed >> 1) & 1);
      store<usize>(EDGES, right, 4);
      store<usize>(EDGES, top, 8);
      store<usize>(below + 4 * x, top);
      v128.store_lane<u64>(top, points, 0);
      v128.store_lane<u64>(right, points, 1);

      let flags: usize = 0;
      if (!areFinite && v128.any_true(f32x4.ne(samples, samples))) flags = BORDERS_HOLE;
      const step = steps + 8 * mask;
      linkStep(step, flags);
      if (load<u8>(step, 7)) linkStep(step + 4, flags);
    }
  }
  return end;
}
