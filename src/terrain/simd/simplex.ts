// Simplex noise that equals the simplex-noise package's to the last bit, two points at a time and without a branch.
// A block of points goes through several short loops, because V8 spills registers in one long one: find the cells, hash
// their corners, pick the simplex's corners among those, and add each one's share. They are `do` loops, since
// V8 then keeps their constants in registers, so a block is never empty.
//
// A table is the package's 512-byte permutation, then the same modulo 12, which picks a gradient.
import { integerBits, splat, square } from './operands';

export const BLOCK_BYTES: usize = 1024;
/** The points, and then their offsets from each corner of their simplices. The plane's axes are X and Z. */
export const X = memory.data(4096, 16);
export const Y = memory.data(4096, 16);
export const Z = memory.data(4096, 16);
/** For each point, its cell along each axis; and a byte for each corner of that cell, x fastest. */
const CELLS = memory.data(3072, 16);
const HASHES = memory.data(1024, 16);
/** For each axis and point: in bytes 4 to 7, the top byte of each corner's gradient as a double. */
const GRADIENTS = memory.data(3088, 16) + 16;

const GRADIENTS_AT = 512;
/** A double whose top byte is one of these, and whose others are 0, is 2 or -2. The final scale is halved to match. */
const UP: i8 = 0x40;
const DOWN: i8 = -0x40;

const SKEW_3D = 1 / 3.0;
const UNSKEW_3D = 1 / 6.0;
const ROOT_OF_3 = 1.7320508075688772;
const SKEW_2D = 0.5 * (ROOT_OF_3 - 1);
const UNSKEW_2D = (3 - ROOT_OF_3) / 6;

/** Moves a coordinate to its offset from the cell's origin, and notes the cell. */
function enterCell(coordinates: usize, axis: usize, at: usize, cell: v128, unskew: v128): void {
  v128.store(coordinates + at, f64x2.sub(v128.load(coordinates + at), f64x2.sub(cell, unskew)));
  v128.store(CELLS + axis * BLOCK_BYTES + at, integerBits(cell));
}

function findCells3(bytes: usize): void {
  let at: usize = 0;
  do {
    const x = v128.load(X + at);
    const y = v128.load(Y + at);
    const z = v128.load(Z + at);
    const skew = f64x2.mul(f64x2.add(f64x2.add(x, y), z), splat(SKEW_3D));
    const i = f64x2.floor(f64x2.add(x, skew));
    const j = f64x2.floor(f64x2.add(y, skew));
    const k = f64x2.floor(f64x2.add(z, skew));
    const unskew = f64x2.mul(f64x2.add(f64x2.add(i, j), k), splat(UNSKEW_3D));
    enterCell(X, 0, at, i, unskew);
    enterCell(Y, 1, at, j, unskew);
    enterCell(Z, 2, at, k, unskew);
  } while ((at += 16) < bytes);
}

function findCells2(bytes: usize): void {
  let at: usize = 0;
  do {
    const x = v128.load(X + at);
    const z = v128.load(Z + at);
    const skew = f64x2.mul(f64x2.add(x, z), splat(SKEW_2D));
    const i = f64x2.floor(f64x2.add(x, skew));
    const k = f64x2.floor(f64x2.add(z, skew));
    const unskew = f64x2.mul(f64x2.add(i, k), splat(UNSKEW_2D));
    enterCell(X, 0, at, i, unskew);
    enterCell(Z, 2, at, k, unskew);
  } while ((at += 16) < bytes);
}

/** The place in the table that a point's cell begins at, along one axis. */
function entryOf(table: usize, axis: usize, at: usize): usize {
  return table + load<u8>(CELLS + axis * BLOCK_BYTES + at);
}

/** Two corners that differ only in x are neighbours in the table, so one load takes both. */
function hashFace(alongX: usize, across: usize, at: usize): void {
  store<u16>(HASHES + at, load<u16>(alongX + load<u8>(across), GRADIENTS_AT));
  store<u16>(HASHES + at, load<u16>(alongX + load<u8>(across, 1), GRADIENTS_AT), 2);
}

/** Writes the offset from a later corner, which is one step along the axis where `isStep` is all ones. */
function placeCorner(coordinates: usize, corner: usize, at: usize, from: v128, isStep: v128, unskew: f64): void {
  const offset = f64x2.add(f64x2.sub(from, v128.and(isStep, splat(1))), splat((corner as f64) * unskew));
  v128.store(coordinates + corner * BLOCK_BYTES + at, offset);
}

/** Looks up the gradients of the cell's corners that `picks` numbers, and writes their parts along two or three axes. */
function pickGradients(at: usize, picks: v128, isFlat: bool): void {
  const hashes = i8x16.swizzle(v128.load(HASHES + at), picks);
  const first = i8x16.swizzle(i8x16(UP, DOWN, UP, DOWN, UP, DOWN, UP, DOWN, 0, 0, 0, 0, 0, 0, 0, 0), hashes);
  const second = i8x16.swizzle(i8x16(UP, UP, DOWN, DOWN, 0, 0, 0, 0, UP, DOWN, UP, DOWN, 0, 0, 0, 0), hashes);
  v128.store(GRADIENTS + at, first);
  v128.store(GRADIENTS + (isFlat ? 2 : 1) * BLOCK_BYTES + at, second);
  if (isFlat) return;
  const third = i8x16.swizzle(i8x16(0, 0, 0, 0, UP, UP, DOWN, DOWN, UP, UP, DOWN, DOWN, 0, 0, 0, 0), hashes);
  v128.store(GRADIENTS + 2 * BLOCK_BYTES + at, third);
}

/** A simplex's corners step along the axes in order of how far along each the point is. */
function pickCorners3(bytes: usize): void {
  const every = i64x2.splat(-1);
  let at: usize = 0;
  do {
    const x = v128.load(X + at);
    const y = v128.load(Y + at);
    const z = v128.load(Z + at);
    const xBeatsY = f64x2.ge(x, y);
    const yBeatsZ = f64x2.ge(y, z);
    const zBeatsX = f64x2.gt(z, x);
    const isXFirst = v128.andnot(xBeatsY, zBeatsX);
    const isYFirst = v128.andnot(yBeatsZ, xBeatsY);
    const isZFirst = v128.andnot(zBeatsX, yBeatsZ);
    const isXLast = v128.andnot(zBeatsX, xBeatsY);
    const isYLast = v128.andnot(xBeatsY, yBeatsZ);
    const isZLast = v128.andnot(yBeatsZ, zBeatsX);
    placeCorner(X, 1, at, x, isXFirst, UNSKEW_3D);
    placeCorner(Y, 1, at, y, isYFirst, UNSKEW_3D);
    placeCorner(Z, 1, at, z, isZFirst, UNSKEW_3D);
    placeCorner(X, 2, at, x, v128.not(isXLast), UNSKEW_3D);
    placeCorner(Y, 2, at, y, v128.not(isYLast), UNSKEW_3D);
    placeCorner(Z, 2, at, z, v128.not(isZLast), UNSKEW_3D);
    placeCorner(X, 3, at, x, every, UNSKEW_3D);
    placeCorner(Y, 3, at, y, every, UNSKEW_3D);
    placeCorner(Z, 3, at, z, every, UNSKEW_3D);
    // The three comparisons as a number from 0 to 7, in bytes 5 and 6, the second with 8 added. It finds those two corners.
    const order = v128.or(
      v128.or(v128.and(xBeatsY, i64x2.splat(0x0101 << 40)), v128.and(yBeatsZ, i64x2.splat(0x0202 << 40))),
      v128.or(v128.and(zBeatsX, i64x2.splat(0x0404 << 40)), i64x2.splat(0x0800 << 40)),
    );
    const middle = i8x16.swizzle(i8x16(0, 1, 2, 1, 4, 4, 2, 0, 0, 5, 3, 3, 6, 5, 6, 0), order);
    pickGradients(at, v128.or(middle, i64x2(0x07 << 56, 0x0f080808 << 32)), false);
  } while ((at += 16) < bytes);
}

function pickCorners2(bytes: usize): void {
  const every = i64x2.splat(-1);
  let at: usize = 0;
  do {
    const x = v128.load(X + at);
    const z = v128.load(Z + at);
    const isXFirst = f64x2.gt(x, z);
    placeCorner(X, 1, at, x, isXFirst, UNSKEW_2D);
    placeCorner(Z, 1, at, z, v128.not(isXFirst), UNSKEW_2D);
    placeCorner(X, 2, at, x, every, UNSKEW_2D);
    placeCorner(Z, 2, at, z, every, UNSKEW_2D);
    const byX = i64x2(0x030100 << 32, 0x0b0908 << 32);
    pickGradients(at, v128.bitselect(byX, i64x2(0x030200 << 32, 0x0b0a08 << 32), isXFirst), true);
  } while ((at += 16) < bytes);
}

/** A corner's offset along one axis, times its gradient. The load begins early, so that the corner's byte is on top. */
function slopeAlong(axis: usize, corner: usize, at: usize, offset: v128): v128 {
  const bytes = v128.load(GRADIENTS + axis * BLOCK_BYTES + corner - 3 + at);
  return f64x2.mul(v128.and(bytes, i64x2.splat(0xff << 56)), offset);
}

/** Adds a corner's share to `out`: its gradient, fading with distance. The last corner also scales the sum. */
function addCorner(corner: usize, bytes: usize, out: usize, isFlat: bool): void {
  let at: usize = 0;
  do {
    const x = v128.load(X + corner * BLOCK_BYTES + at);
    const z = v128.load(Z + corner * BLOCK_BYTES + at);
    let fade = f64x2.sub(splat(isFlat ? 0.5 : 0.6), square(x));
    let slope = slopeAlong(0, corner, at, x);
    if (!isFlat) {
      const y = v128.load(Y + corner * BLOCK_BYTES + at);
      fade = f64x2.sub(fade, square(y));
      slope = f64x2.add(slope, slopeAlong(1, corner, at, y));
    }
    fade = f64x2.pmax(f64x2.sub(fade, square(z)), splat(0));
    const share = f64x2.mul(square(square(fade)), f64x2.add(slope, slopeAlong(2, corner, at, z)));
    // Adding to 0 turns -0 into the package's 0.
    const sum = f64x2.add(corner === 0 ? splat(0) : v128.load(out + at), share);
    v128.store(out + at, corner === (isFlat ? 2 : 3) ? f64x2.mul(sum, splat(isFlat ? 35 : 16)) : sum);
  } while ((at += 16) < bytes);
}

/** The noise at the first `bytes` of the block's points. */
export function simplex3(table: usize, bytes: usize, out: usize): void {
  findCells3(bytes);
  let at: usize = 0;
  do {
    const alongX = entryOf(table, 0, at);
    const alongY = entryOf(table, 1, at);
    const alongZ = entryOf(table, 2, at);
    hashFace(alongX, alongY + load<u8>(alongZ), at);
    hashFace(alongX, alongY + load<u8>(alongZ, 1), at + 4);
  } while ((at += 8) < bytes);
  pickCorners3(bytes);
  addCorner(0, bytes, out, false);
  addCorner(1, bytes, out, false);
  addCorner(2, bytes, out, false);
  addCorner(3, bytes, out, false);
}

export function simplex2(table: usize, bytes: usize, out: usize): void {
  findCells2(bytes);
  for (let at: usize = 0; at < bytes; at += 8) hashFace(entryOf(table, 0, at), entryOf(table, 2, at), at);
  pickCorners2(bytes);
  addCorner(0, bytes, out, true);
  addCorner(1, bytes, out, true);
  addCorner(2, bytes, out, true);
}
