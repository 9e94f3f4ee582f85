// Simplex noise that equals the simplex-noise package's to the last bit, two points at a time and without a branch.
// A block of points goes through three short loops, so that each fits the registers: find the cells, hash their
// corners, and sum the corners' shares.
//
// A table is the package's 512-byte permutation, then the same modulo 12, which picks a gradient.
import { integerBits, splat, square } from './operands';

export const BLOCK_BYTES: usize = 1024;
/** The points, which `simplex2` and `simplex3` change. The plane's axes are X and Z. */
export const X = memory.data(1024, 16);
export const Y = memory.data(1024, 16);
export const Z = memory.data(1024, 16);
/** For each point, its cell along each axis; then a byte for each corner of that cell, x fastest. */
const CELLS = memory.data(3072, 16);
const CORNERS = memory.data(1024, 16);

const GRADIENTS_AT = 512;
/** A double whose top byte is one of these, and whose others are 0, is 2 or -2. The final scale is halved to match. */
const UP: i8 = 0x40;
const DOWN: i8 = -0x40;

/** Vectors that the loops need. V8 would build a constant afresh at each use, where this is one load. */
const CONSTANTS = memory.data<f64>(
  [1, 1, 1 / 6.0, 1 / 6.0, 2 * (1 / 6.0), 2 * (1 / 6.0), 3 * (1 / 6.0), 3 * (1 / 6.0), 0.6, 0.6],
  16,
);

function constant(index: usize): v128 {
  return v128.load(CONSTANTS + 16 * index);
}

/** One corner's gradient along one axis, from the top bytes that `picked` holds for four corners of two points. */
function component(picked: v128, corner: i32): v128 {
  const ends = corner === 0 ? i64x2.shl(picked, 56) : i64x2.shl(i64x2.shr_u(picked, 8 * corner), 56);
  return ends;
}

function share(reach: v128, x: v128, y: v128, z: v128, alongX: v128, alongY: v128, alongZ: v128, corner: i32): v128 {
  const fade = f64x2.pmax(f64x2.sub(f64x2.sub(f64x2.sub(reach, square(x)), square(y)), square(z)), splat(0));
  const level = f64x2.add(f64x2.mul(component(alongX, corner), x), f64x2.mul(component(alongY, corner), y));
  return f64x2.mul(square(square(fade)), f64x2.add(level, f64x2.mul(component(alongZ, corner), z)));
}

function stepped(from: v128, isStep: v128, unskew: v128): v128 {
  return f64x2.add(f64x2.sub(from, v128.and(isStep, constant(0))), unskew);
}

/** Leaves each point as its offset from its cell's origin. */
function findCells3(bytes: usize): void {
  const third = splat(1 / 3.0);
  for (let at: usize = 0; at < bytes; at += 16) {
    const x = v128.load(X + at);
    const y = v128.load(Y + at);
    const z = v128.load(Z + at);
    const skew = f64x2.mul(f64x2.add(f64x2.add(x, y), z), third);
    const i = f64x2.floor(f64x2.add(x, skew));
    const j = f64x2.floor(f64x2.add(y, skew));
    const k = f64x2.floor(f64x2.add(z, skew));
    const unskew = f64x2.mul(f64x2.add(f64x2.add(i, j), k), constant(1));
    v128.store(X + at, f64x2.sub(x, f64x2.sub(i, unskew)));
    v128.store(Y + at, f64x2.sub(y, f64x2.sub(j, unskew)));
    v128.store(Z + at, f64x2.sub(z, f64x2.sub(k, unskew)));
    v128.store(CELLS + at, integerBits(i));
    v128.store(CELLS + BLOCK_BYTES + at, integerBits(j));
    v128.store(CELLS + 2 * BLOCK_BYTES + at, integerBits(k));
  }
}

/** Two corners that differ only in x are neighbours in the table, so one load takes both. */
function hashFace(row: usize, alongY: usize, out: usize): void {
  store<u16>(out, load<u16>(row + load<u8>(alongY), GRADIENTS_AT));
  store<u16>(out, load<u16>(row + load<u8>(alongY, 1), GRADIENTS_AT), 2);
}

function hashCorners3(table: usize, bytes: usize): void {
  for (let at: usize = 0; at < bytes; at += 8) {
    const alongX = table + load<u8>(CELLS + at);
    const alongY = table + load<u8>(CELLS + BLOCK_BYTES + at);
    const alongZ = table + load<u8>(CELLS + 2 * BLOCK_BYTES + at);
    hashFace(alongX, alongY + load<u8>(alongZ), CORNERS + at);
    hashFace(alongX, alongY + load<u8>(alongZ, 1), CORNERS + at + 4);
  }
}

function sumCorners3(bytes: usize, out: usize): void {
  const gradientsX = i8x16(UP, DOWN, UP, DOWN, UP, DOWN, UP, DOWN, 0, 0, 0, 0, 0, 0, 0, 0);
  const gradientsY = i8x16(UP, UP, DOWN, DOWN, 0, 0, 0, 0, UP, DOWN, UP, DOWN, 0, 0, 0, 0);
  const gradientsZ = i8x16(0, 0, 0, 0, UP, UP, DOWN, DOWN, UP, UP, DOWN, DOWN, 0, 0, 0, 0);
  for (let at: usize = 0; at < bytes; at += 16) {
    const x = v128.load(X + at);
    const y = v128.load(Y + at);
    const z = v128.load(Z + at);
    // The simplex's corners step along the axes in order of how far along each the point is.
    const xy = f64x2.ge(x, y);
    const yz = f64x2.ge(y, z);
    const xz = f64x2.ge(x, z);
    const i1 = v128.and(xy, xz);
    const j1 = v128.andnot(yz, xy);
    const k1 = v128.not(v128.or(yz, xz));
    const i2 = v128.or(xy, xz);
    const j2 = v128.not(v128.andnot(xy, yz));
    const k2 = v128.not(v128.and(yz, xz));
    // Bytes 0 to 3 of a lane: which of the cell's corners the simplex's are.
    const second = v128.or(
      v128.or(v128.and(i1, i64x2.splat(0x100)), v128.and(j1, i64x2.splat(0x200))),
      v128.and(k1, i64x2.splat(0x400)),
    );
    const third = v128.or(
      v128.or(v128.and(i2, i64x2.splat(0x10000)), v128.and(j2, i64x2.splat(0x20000))),
      v128.and(k2, i64x2.splat(0x40000)),
    );
    const gradients = i8x16.swizzle(
      v128.load(CORNERS + at),
      v128.or(v128.or(second, third), i64x2(0x07000000, 0x0f080808)),
    );
    const alongX = i8x16.swizzle(gradientsX, gradients);
    const alongY = i8x16.swizzle(gradientsY, gradients);
    const alongZ = i8x16.swizzle(gradientsZ, gradients);
    const reach = constant(4);
    const all = i64x2.splat(-1);
    let sum = share(reach, x, y, z, alongX, alongY, alongZ, 0);
    sum = f64x2.add(
      sum,
      share(
        reach,
        stepped(x, i1, constant(1)),
        stepped(y, j1, constant(1)),
        stepped(z, k1, constant(1)),
        alongX,
        alongY,
        alongZ,
        1,
      ),
    );
    sum = f64x2.add(
      sum,
      share(
        reach,
        stepped(x, i2, constant(2)),
        stepped(y, j2, constant(2)),
        stepped(z, k2, constant(2)),
        alongX,
        alongY,
        alongZ,
        2,
      ),
    );
    sum = f64x2.add(
      sum,
      share(
        reach,
        stepped(x, all, constant(3)),
        stepped(y, all, constant(3)),
        stepped(z, all, constant(3)),
        alongX,
        alongY,
        alongZ,
        3,
      ),
    );
    // Adding 0 turns -0 into the package's 0.
    v128.store(out + at, f64x2.add(f64x2.mul(sum, splat(16)), splat(0)));
  }
}

/** The noise at the first `bytes` of the block's points. */
export function simplex3(table: usize, bytes: usize, out: usize): void {
  findCells3(bytes);
  hashCorners3(table, bytes);
  sumCorners3(bytes, out);
}

const SKEW_2D = 0.5 * (1.7320508075688772 - 1);
const UNSKEW_2D = (3 - 1.7320508075688772) / 6;

function findCells2(bytes: usize): void {
  for (let at: usize = 0; at < bytes; at += 16) {
    const x = v128.load(X + at);
    const z = v128.load(Z + at);
    const skew = f64x2.mul(f64x2.add(x, z), splat(SKEW_2D));
    const i = f64x2.floor(f64x2.add(x, skew));
    const k = f64x2.floor(f64x2.add(z, skew));
    const unskew = f64x2.mul(f64x2.add(i, k), splat(UNSKEW_2D));
    v128.store(X + at, f64x2.sub(x, f64x2.sub(i, unskew)));
    v128.store(Z + at, f64x2.sub(z, f64x2.sub(k, unskew)));
    v128.store(CELLS + at, integerBits(i));
    v128.store(CELLS + BLOCK_BYTES + at, integerBits(k));
  }
}

function flatShare(x: v128, z: v128, alongX: v128, alongZ: v128, corner: i32): v128 {
  const fade = f64x2.pmax(f64x2.sub(f64x2.sub(splat(0.5), square(x)), square(z)), splat(0));
  const slope = f64x2.add(f64x2.mul(component(alongX, corner), x), f64x2.mul(component(alongZ, corner), z));
  return f64x2.mul(square(square(fade)), slope);
}

function sumCorners2(bytes: usize, out: usize): void {
  const gradientsX = i8x16(UP, DOWN, UP, DOWN, UP, DOWN, UP, DOWN, 0, 0, 0, 0, 0, 0, 0, 0);
  const gradientsZ = i8x16(UP, UP, DOWN, DOWN, 0, 0, 0, 0, UP, DOWN, UP, DOWN, 0, 0, 0, 0);
  for (let at: usize = 0; at < bytes; at += 16) {
    const x = v128.load(X + at);
    const z = v128.load(Z + at);
    const i1 = f64x2.gt(x, z);
    const corners = v128.bitselect(i64x2(0x030100, 0x0b0908), i64x2(0x030200, 0x0b0a08), i1);
    const gradients = i8x16.swizzle(v128.load(CORNERS + at), corners);
    const alongX = i8x16.swizzle(gradientsX, gradients);
    const alongZ = i8x16.swizzle(gradientsZ, gradients);
    const all = i64x2.splat(-1);
    let sum = flatShare(x, z, alongX, alongZ, 0);
    sum = f64x2.add(
      sum,
      flatShare(stepped(x, i1, splat(UNSKEW_2D)), stepped(z, v128.not(i1), splat(UNSKEW_2D)), alongX, alongZ, 1),
    );
    sum = f64x2.add(
      sum,
      flatShare(stepped(x, all, splat(2 * UNSKEW_2D)), stepped(z, all, splat(2 * UNSKEW_2D)), alongX, alongZ, 2),
    );
    v128.store(out + at, f64x2.add(f64x2.mul(sum, splat(35)), splat(0)));
  }
}

export function simplex2(table: usize, bytes: usize, out: usize): void {
  findCells2(bytes);
  for (let at: usize = 0; at < bytes; at += 8) {
    hashFace(table + load<u8>(CELLS + at), table + load<u8>(CELLS + BLOCK_BYTES + at), CORNERS + at);
  }
  sumCorners2(bytes, out);
}
