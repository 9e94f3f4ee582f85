// Puts a vertex and a normal on each listed edge of one axis, four at a time. Here u is that axis, and v and w are the
// next two. The axis is a constant in each call, so choices that depend on it are made when this is compiled.
import { END_GAP, integerOf, ISO, numberOf, PADDING, SIZE, SLOTS, SPOT_BYTES } from './grid';
import { gather, roundToFloats, squaredLength, storePoints, upperHalf } from './lanes';

/** A squared length in this range has lost nothing to underflow or overflow. */
const LEAST_SQUARE: f32 = 1e-30;
const MOST_SQUARE: f32 = 1e30;

function pick<T>(axis: i32, x: T, y: T, z: T): T {
  return axis % 3 === 0 ? x : axis % 3 === 1 ? y : z;
}

/**
 * How far along two edges the surface is, from the lower two floats of each vector. It is worked out in double
 * precision, because the hull's contacts, and so saved worlds, depend on every bit of a position.
 */
function shareOf(first: v128, second: v128, most: v128, iso: v128, least: v128): v128 {
  const from = f64x2.promote_low_f32x4(first);
  const share = f64x2.div(f64x2.sub(from, iso), f64x2.sub(from, f64x2.promote_low_f32x4(second)));
  // It is NaN when the first sample is infinite, and this order of operands then gives `most`.
  return f64x2.pmin(f64x2.promote_low_f32x4(most), f64x2.pmax(share, least));
}

/** The y of two spots. Multiplying is quicker than dividing; the half keeps rounding away from whole numbers. */
function rowOf(spots: v128, inverseWidth: v128): v128 {
  return f64x2.floor(f64x2.mul(f64x2.add(spots, f64x2.splat(0.5)), inverseWidth));
}

/** How far the field falls over two steps, where `isFirst` or `isLast` may say that one is missing: the other counts twice. */
function borderFall(before: v128, at: v128, after: v128, isFirst: v128, isLast: v128): v128 {
  const fall = f32x4.sub(v128.bitselect(at, before, isFirst), v128.bitselect(at, after, isLast));
  return f32x4.add(fall, v128.and(fall, v128.or(isFirst, isLast)));
}

/** The fall along `step` at the samples `at`, which are `offset` bytes on from four addresses. `place` runs from 0 to `last`. */
function fallAcross(
  a: usize,
  b: usize,
  c: usize,
  d: usize,
  offset: i32,
  at: v128,
  step: i32,
  place: v128,
  last: v128,
  hasBorder: bool,
): v128 {
  const before = gather(a, b, c, d, offset - step);
  const after = gather(a, b, c, d, offset + step);
  if (!hasBorder) return f32x4.sub(before, after);
  return borderFall(before, at, after, f32x4.eq(place, f32x4.splat(0)), f32x4.eq(place, last));
}

function mix(from: v128, to: v128, share: v128): v128 {
  return f32x4.add(from, f32x4.mul(f32x4.sub(to, from), share));
}

/** Writes unit normals from the falls along u, v and w. `drop` is the fall from each edge's start to its end. */
function storeNormals(out: usize, axis: i32, drop: v128, u: v128, v: v128, w: v128): void {
  const one = f32x4.splat(1);
  const sign = v128.and(drop, f32x4.splat(-0.0));
  // Across a thin wall, central differences can vanish or point into the rock. The edge's own drop never does.
  u = v128.bitselect(u, f32x4.add(drop, drop), f32x4.gt(v128.xor(u, sign), f32x4.splat(0)));
  let square = squaredLength(u, v, w);
  const isInRange = v128.and(f32x4.gt(square, f32x4.splat(LEAST_SQUARE)), f32x4.lt(square, f32x4.splat(MOST_SQUARE)));
  if (!i32x4.all_true(isInRange)) {
    const largest = f32x4.max(f32x4.max(f32x4.abs(u), f32x4.abs(v)), f32x4.abs(w));
    // Lanes in range stay as they are, so that a normal does not depend on which edges share its vector.
    const scale = v128.bitselect(one, largest, isInRange);
    // Otherwise an infinite sample is near, and only the edge's direction is known.
    const isFinite = f32x4.lt(largest, f32x4.splat(Infinity));
    u = v128.bitselect(f32x4.div(u, scale), v128.or(one, sign), isFinite);
    v = v128.and(f32x4.div(v, scale), isFinite);
    w = v128.and(f32x4.div(w, scale), isFinite);
    square = squaredLength(u, v, w);
  }
  const length = f32x4.sqrt(square);
  u = f32x4.div(u, length);
  v = f32x4.div(v, length);
  w = f32x4.div(w, length);
  storePoints(out, pick(axis, u, w, v), pick(axis, v, u, w), pick(axis, w, v, u));
}

/** Enters each edge's vertex in the slot of its own spot and, unless it runs along y, of the spot a row before. */
function numberVertices(axis: i32, edge: usize, end: usize, slots: usize, nx: i32, z: i32, vertex: i32): i32 {
  const own = slots + 4 * (pick(axis, 0, 4, 6) ^ (z & 1));
  const before = slots + 4 * (pick(axis, 2, 0, 7) ^ (z & 1)) - SPOT_BYTES * nx;
  do {
    const spot = SPOT_BYTES * (load<u16>(edge) as usize);
    store<i32>(own + spot, vertex);
    if (axis !== 1) store<i32>(before + spot, vertex);
    edge += 2;
    vertex++;
  } while (edge < end);
  return vertex;
}

/** `samples` is the address of the sample at `firstSpot`, where the batch begins. Gives the next vertex's number. */
export function addVertices(
  grid: usize,
  axis: i32,
  edges: usize,
  end: usize,
  samples: usize,
  firstSpot: i32,
  z: i32,
  vertex: i32,
  positions: usize,
  normals: usize,
): i32 {
  if (end === edges) return vertex;
  // The last vector's spare lanes must still be read from somewhere.
  v128.store(end, v128.load16_splat(edges));
  const nx = integerOf(grid, SIZE);
  const sliceBytes = 4 * nx * integerOf(grid, SIZE + 1);
  const stepU = pick(axis, 4, 4 * nx, sliceBytes);
  const stepV = pick(axis + 1, 4, 4 * nx, sliceBytes);
  const stepW = pick(axis + 2, 4, 4 * nx, sliceBytes);
  const hasBorder = numberOf(grid, PADDING) === 0;
  const padding = f64x2.splat(numberOf(grid, PADDING));
  const iso = f64x2.splat(numberOf(grid, ISO));
  const least = f64x2.splat(numberOf(grid, END_GAP));
  const farthest = f32x4.splat((1 - numberOf(grid, END_GAP)) as f32);
  const width = f64x2.splat(nx);
  const inverseWidth = f64x2.splat(1 / (nx as f64));
  const slice = f64x2.sub(f64x2.splat(z), padding);
  const lastU = f32x4.splat((numberOf(grid, SIZE + axis) - 2) as f32);
  const lastV = f32x4.splat((numberOf(grid, SIZE + ((axis + 1) % 3)) - 1) as f32);
  const lastW = f32x4.splat((numberOf(grid, SIZE + ((axis + 2) % 3)) - 1) as f32);
  const zero = f32x4.splat(0);

  let edge = edges;
  let out = 12 * vertex;
  do {
    // The samples at both ends of each edge, and where the level lies between them.
    const a = samples + 4 * (load<u16>(edge) as usize);
    const b = samples + 4 * (load<u16>(edge, 2) as usize);
    const c = samples + 4 * (load<u16>(edge, 4) as usize);
    const d = samples + 4 * (load<u16>(edge, 6) as usize);
    const first = gather(a, b, c, d, 0);
    const second = gather(a, b, c, d, stepU);
    // Between two infinite samples the surface is half way.
    const most = v128.bitselect(farthest, f32x4.splat(0.5), f32x4.lt(f32x4.abs(second), f32x4.splat(Infinity)));
    const shareLow = shareOf(first, second, most, iso, least);
    const shareHigh = shareOf(upperHalf(first), upperHalf(second), upperHalf(most), iso, least);

    // Each edge's start, two at a time in double precision, and then the vertex.
    const spots = i32x4.add(v128.load16x4_u(edge), i32x4.splat(firstSpot));
    const spotLow = f64x2.convert_low_i32x4_s(spots);
    const spotHigh = f64x2.convert_low_i32x4_s(upperHalf(spots));
    const rowLow = rowOf(spotLow, inverseWidth);
    const rowHigh = rowOf(spotHigh, inverseWidth);
    const xLow = f64x2.sub(f64x2.sub(spotLow, f64x2.mul(rowLow, width)), padding);
    const xHigh = f64x2.sub(f64x2.sub(spotHigh, f64x2.mul(rowHigh, width)), padding);
    const yLow = f64x2.sub(rowLow, padding);
    const yHigh = f64x2.sub(rowHigh, padding);
    const atU = roundToFloats(pick(axis, xLow, yLow, slice), pick(axis, xHigh, yHigh, slice));
    const atV = roundToFloats(pick(axis + 1, xLow, yLow, slice), pick(axis + 1, xHigh, yHigh, slice));
    const atW = roundToFloats(pick(axis + 2, xLow, yLow, slice), pick(axis + 2, xHigh, yHigh, slice));
    const along = roundToFloats(
      f64x2.add(pick(axis, xLow, yLow, slice), shareLow),
      f64x2.add(pick(axis, xHigh, yHigh, slice), shareHigh),
    );
    storePoints(positions + out, pick(axis, along, atW, atV), pick(axis, atV, along, atW), pick(axis, atW, atV, along));

    // Central differences at both ends of each edge, blended.
    const share = roundToFloats(shareLow, shareHigh);
    const before = gather(a, b, c, d, -stepU);
    const after = gather(a, b, c, d, 2 * stepU);
    const u = mix(
      hasBorder ? borderFall(before, first, second, f32x4.eq(atU, zero), zero) : f32x4.sub(before, second),
      hasBorder ? borderFall(first, second, after, zero, f32x4.eq(atU, lastU)) : f32x4.sub(first, after),
      share,
    );
    const v = mix(
      fallAcross(a, b, c, d, 0, first, stepV, atV, lastV, hasBorder),
      fallAcross(a, b, c, d, stepU, second, stepV, atV, lastV, hasBorder),
      share,
    );
    const w = mix(
      fallAcross(a, b, c, d, 0, first, stepW, atW, lastW, hasBorder),
      fallAcross(a, b, c, d, stepU, second, stepW, atW, lastW, hasBorder),
      share,
    );
    storeNormals(normals + out, axis, f32x4.sub(first, second), u, v, w);
    edge += 8;
    out += 48;
  } while (edge < end);
  const slots = (integerOf(grid, SLOTS) as usize) + SPOT_BYTES * firstSpot;
  return numberVertices(axis, edges, end, slots, nx, z, vertex);
}
