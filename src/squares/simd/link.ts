// Makes a record for each crossed edge of a strip, in the order of the rows, and links it to the one before it along its
// ring. fragments.ts has their layout.
//
// The grid is framed by NaN, which is empty, so every ring closes. The frame's rows are in the strip; its columns are
// masked in. Cell x has samples x - 1 and x, so a row has one cell more than it has samples.
import { gatherFrom, IS_CUT, LINK, RECORD_BYTES, STARTS_RUN } from './fragments';
import { crossingShares, isoOf, leastSolid, ONES, placed, solidBytes } from './plane';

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
  // With the operands in these orders, a NaN in either comes through.
  const shares = crossingShares(plane, f64x2.pmax(shared, others), f64x2.pmin(others, shared), areFinite);
  const fromOthers = f64x2.add(f64x2.sub(corner, v128.load(ONES)), shares);
  const along = v128.bitselect(f64x2.sub(corner, shares), fromOthers, f64x2.ge(shared, isoOf(plane)));
  return i32x4.shuffle(placed(plane, along), placed(plane, corner), 0, 5, 4, 1);
}

/** A step is the offsets in `EDGES` of where it comes from and goes to, and its flag. */
function linkStep(step: usize, flags: usize): void {
  const from = load<usize>(EDGES + load<u8>(step));
  store<usize>(load<usize>(EDGES + load<u8>(step, 1)), from | load<u8>(step, 2) | flags, LINK);
}

function linkCell(steps: usize, flags: usize): void {
  linkStep(steps, flags);
  if (load<u8>(steps, 7)) linkStep(steps + 4, flags);
}

/**
 * Adds the fragments of a strip, whose first row is `y`, at `pool`, and gives the pool's new end. If `isOpen`, steps in
 * cells that touch NaN are cut. `steps` has 8 bytes for each case: two steps of 4, whose last byte is 1 if it is there.
 *
 * `frame` has a word for each column from -1 to `width`: all ones at those two, and otherwise 0. `scratch` is room for 5
 * bytes a cell of a row, and 48 more. `records` must not be where the last strip's were. `kept` lasts from strip to strip:
 * where the last row's records begin and end, and then the record on top of each of its cells.
 */
export function linkCells(
  plane: usize,
  strip: usize,
  width: i32,
  y: i32,
  rows: i32,
  steps: usize,
  frame: usize,
  isOpen: i32,
  kept: usize,
  scratch: usize,
  records: usize,
  pool: usize,
): usize {
  const least = leastSolid(plane);
  const words = (width >> 6) + 1;
  const rowBytes = (4 * width) as usize;
  const list = scratch + 16 * words;
  const below = kept + 8;
  const cut = isOpen ? IS_CUT : 0;
  let end = records;
  let lastRow = records;
  packRow(strip, width, least, scratch);
  for (let row = 0; row < rows; row++, strip += rowBytes) {
    const upperSigns = scratch + 8 * words * (~row & 1);
    packRow(strip + rowBytes, width, least, upperSigns);
    const listEnd = listCrossedCells(scratch + 8 * words * (row & 1), upperSigns, words, list);
    const lowerLeft = strip - 4;
    const upperLeft = lowerLeft + rowBytes;
    const topRight = i32x4.splat(y + row + 1);
    let right: usize = 0;
    lastRow = end;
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
      right = top + (RECORD_BYTES / 4) * (isCrossed & 4);
      end = right + (RECORD_BYTES / 2) * (isCrossed & 2);
      store<usize>(EDGES, right, 4);
      store<usize>(EDGES, top, 8);
      store<usize>(below + 4 * x, top);
      v128.store(top, i64x2.shuffle(points, i64x2.splat(0), 0, 2));
      v128.store(right, i64x2.shuffle(points, i64x2.splat(0), 1, 3));

      linkCell(steps + 8 * mask, 0);
      if (!areFinite && v128.any_true(f32x4.ne(samples, samples))) linkCell(steps + 8 * mask, cut);
    }
  }

  // Starts go first and in order, so that each ring's first heads a fragment. What remains comes from the last row.
  if (y >= 0) pool = gatherFrom(load<usize>(kept), load<usize>(kept, 4), STARTS_RUN, pool);
  pool = gatherFrom(records, end, STARTS_RUN, pool);
  store<usize>(kept, lastRow);
  store<usize>(kept, end, 4);
  return gatherFrom(lastRow, end, -1, pool);
}
