// Bisects the crossed edges of a coarse grid, for src/meshing/coarse-mesh.ts. Points are x, y, z in whole metres.
//
// A bracket is the stretch of an edge that still holds the crossing. Its first vector has the lower end's point, and in
// the last lane the samples at the lower and upper ends, 16 bits each. Its second has all bits set in the lane of its axis.
import { snap, VERTEX_GRAIN } from './lanes';

const BRACKET_BYTES = 32;
const LOWER = 12;
const UPPER = 14;
const DIRECTION = 16;
const CHUNK_CELLS = 32;

function point(x: i32, y: i32, z: i32): v128 {
  return i32x4(x, y, z, 0);
}

/**
 * `midpoints` are in cells from the first of the grid's samples, which is at (x, y, z). `painted` is 0, or a stored material
 * for each sample. `materials` gets that of each bracket's end in rock.
 */
export function openBrackets(
  midpoints: usize,
  count: i32,
  samples: usize,
  painted: usize,
  nx: i32,
  ny: i32,
  x: i32,
  y: i32,
  z: i32,
  stride: i32,
  bracket: usize,
  materials: usize,
): void {
  const steps = point(1, nx, nx * ny);
  for (let n = 0; n < count; n++, bracket += BRACKET_BYTES) {
    const midpoint = v128.and(v128.load(midpoints + 12 * n), point(-1, -1, -1));
    const direction = f32x4.ne(midpoint, f32x4.floor(midpoint));
    const cell = i32x4.trunc_sat_f32x4_s(midpoint);
    const lower = sumOfLanes(i32x4.mul(cell, steps));
    const upper = lower + sumOfLanes(v128.and(direction, steps));
    const atLower = load<i16>(samples + 2 * lower);
    v128.store(bracket, i32x4.add(point(x, y, z), i32x4.mul(cell, i32x4.splat(stride))));
    v128.store(bracket, direction, DIRECTION);
    store<i16>(bracket, atLower, LOWER);
    store<i16>(bracket, load<i16>(samples + 2 * upper), UPPER);
    store<u16>(materials + 2 * n, painted ? load<u16>(painted + 2 * (atLower >= 0 ? lower : upper)) : 0);
  }
}

function sumOfLanes(three: v128): i32 {
  return i32x4.extract_lane(three, 0) + i32x4.extract_lane(three, 1) + i32x4.extract_lane(three, 2);
}

function moved(bracket: usize, metres: i32): v128 {
  return i32x4.add(v128.load(bracket), v128.and(v128.load(bracket, DIRECTION), i32x4.splat(metres)));
}

/** Writes the point `half` metres along each bracket. */
export function findMiddles(bracket: usize, count: i32, half: i32, points: usize): void {
  for (let n = 0; n < count; n++, bracket += BRACKET_BYTES) v128.store(points + 12 * n, moved(bracket, half));
}

/** Keeps the half of each bracket that holds the crossing, given the samples and any materials at the middles. */
export function halveBrackets(
  bracket: usize,
  count: i32,
  half: i32,
  samples: usize,
  painted: usize,
  materials: usize,
): void {
  for (let n = 0; n < count; n++, bracket += BRACKET_BYTES) {
    const sample = load<i16>(samples + 2 * n) as i32;
    // All bits or none. Either half is as likely, so masks beat branches.
    const isLikeUpper = (sample ^ (load<i16>(bracket, LOWER) as i32)) >> 31;
    const isEmpty = sample >> 31;
    const material = painted ? (load<u16>(painted + 2 * n) as i32) : 0;
    v128.store(bracket, moved(bracket, half & ~isLikeUpper));
    store<i16>(bracket + (isLikeUpper & (UPPER - LOWER)), sample, LOWER);
    store<u16>(materials + 2 * n, ((load<u16>(materials + 2 * n) as i32) & isEmpty) | (material & ~isEmpty));
  }
}

/** Writes the crossing in each 1 m bracket, from (x, y, z), rounded just as a full-detail chunk rounds it. */
export function closeBrackets(bracket: usize, count: i32, x: i32, y: i32, z: i32, positions: usize): void {
  for (let n = 0; n < count; n++, bracket += BRACKET_BYTES) {
    const start = v128.load(bracket);
    const direction = v128.load(bracket, DIRECTION);
    const lower = load<i16>(bracket, LOWER) as f64;
    const share = f64x2.splat(lower / (lower - (load<i16>(bracket, UPPER) as f64)));
    const kept = f64x2.pmin(f64x2.pmax(share, f64x2.splat(VERTEX_GRAIN)), f64x2.splat(1 - VERTEX_GRAIN));
    const inChunk = sumOfLanes(v128.and(start, direction)) & (CHUNK_CELLS - 1);
    const crossing = snap(f32x4.splat((f64x2.extract_lane(kept, 0) + (inChunk as f64)) as f32));
    const along = v128.and(f32x4.sub(crossing, f32x4.splat(inChunk as f32)), direction);
    v128.store(positions + 12 * n, f32x4.add(f32x4.convert_i32x4_s(i32x4.sub(start, point(x, y, z))), along));
  }
}
