// A byte for each cell, x fastest: its corner mask, with bottom left 1, bottom right 2, top right 4 and top left 8.
import { leastSolid, solidBytes } from './plane';

/** Gives the index of the strip's first NaN, or -1. */
function findNaN(strip: usize, count: i32): i32 {
  for (let n = 0; n < count; n += 4) {
    const samples = v128.load(strip + 4 * n);
    const lanes = i32x4.bitmask(f32x4.ne(samples, samples));
    if (lanes) return n + ctz(lanes) < count ? n + ctz(lanes) : -1;
  }
  return -1;
}

function cornerBits(signs: usize, bit: i8): v128 {
  return v128.and(v128.load(signs), i8x16.splat(bit));
}

/** `signs` is room for a byte a sample. It gives the index of the strip's first NaN, or -1. */
export function writeCases(plane: usize, strip: usize, width: i32, rows: i32, signs: usize, cases: usize): i32 {
  const least = leastSolid(plane);
  const count = width * (rows + 1);
  for (let n = 0; n < count; n += 16) v128.store(signs + n, solidBytes(strip + 4 * n, least));
  for (let row = 0; row < rows; row++, signs += width, cases += width - 1) {
    for (let x = 0; x < width - 1; x += 16) {
      const bottom = v128.or(cornerBits(signs + x, 1), cornerBits(signs + x + 1, 2));
      const top = v128.or(cornerBits(signs + width + x + 1, 4), cornerBits(signs + width + x, 8));
      v128.store(cases + x, v128.or(bottom, top));
    }
  }
  return findNaN(strip, count);
}

/** Sums what the 16 bytes at `counts` give for each cell's case. It overwrites 16 bytes after the cases. */
export function countCorners(cases: usize, cells: i32, counts: usize): i32 {
  const table = v128.load(counts);
  let sums = i32x4.splat(0);
  v128.store(cases + cells, sums);
  for (let n = 0; n < cells; n += 16) {
    const pairs = i16x8.extadd_pairwise_i8x16_u(i8x16.swizzle(table, v128.load(cases + n)));
    sums = i32x4.add(sums, i32x4.extadd_pairwise_i16x8_u(pairs));
  }
  const halves = i32x4.add(sums, i32x4.shuffle(sums, sums, 2, 3, 0, 1));
  return i32x4.extract_lane(halves, 0) + i32x4.extract_lane(halves, 1);
}
