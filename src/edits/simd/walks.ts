// Takes the current brush over the samples within its bounds, two at a time. Samples and materials are 16 bits each,
// in the same order. A walk may read a few past the end of each array, and write back what it read.
import { splat } from '../../terrain/simd/operands';
import { distanceAt } from './shape';
import { applyHardTool, applySoftTool, influenceAt, isHard } from './tools';

/** Whole metres, both ends included. */
let left = 0;
let bottom = 0;
let back = 0;
let right = 0;
let top = 0;
let front = 0;

export function setBounds(minX: f64, minY: f64, minZ: f64, maxX: f64, maxY: f64, maxZ: f64): void {
  left = ceil(minX) as i32;
  bottom = ceil(minY) as i32;
  back = ceil(minZ) as i32;
  right = floor(maxX) as i32;
  top = floor(maxY) as i32;
  front = floor(maxZ) as i32;
}

/** How many of a grid's samples along an axis lie before `limit`. */
function countBefore(limit: i32, origin: i32, size: i32, stride: i32): i32 {
  return limit <= origin ? 0 : min(size, (limit - origin + stride - 1) / stride);
}

function pairFrom(x: i32, stride: i32): v128 {
  return f64x2(x as f64, (x + stride) as f64);
}

/**
 * Writes the distances of a layer of points as doubles, in rows of an even length that are padded with infinity. This
 * is a loop of its own so that the processor overlaps many square roots.
 */
function measureLayer(out: usize, x: i32, y: i32, z: i32, width: i32, height: i32, stride: i32): void {
  const rowStart = pairFrom(x, stride);
  const advance = splat((2 * stride) as f64);
  const zs = splat(z as f64);
  for (let j = 0; j < height; j++) {
    const ys = splat((y + j * stride) as f64);
    for (let i = 0, xs = rowStart; i < width; i += 2, out += 16, xs = f64x2.add(xs, advance)) {
      v128.store(out, distanceAt(xs, ys, zs));
    }
    if (width & 1) store<f64>(out - 8, Infinity);
  }
}

/**
 * The grid's first sample is at (x, y, z), and x runs fastest. `scratch` holds a double for each sample of a layer, and
 * one more a row. Returns whether any sample lay within the bounds.
 */
export function brushGrid(
  samples: usize,
  materials: usize,
  scratch: usize,
  x: i32,
  y: i32,
  z: i32,
  width: i32,
  height: i32,
  depth: i32,
  stride: i32,
): bool {
  const firstI = countBefore(left, x, width, stride);
  const firstJ = countBefore(bottom, y, height, stride);
  const firstK = countBefore(back, z, depth, stride);
  const endI = countBefore(right + 1, x, width, stride);
  const endJ = countBefore(top + 1, y, height, stride);
  const endK = countBefore(front + 1, z, depth, stride);
  if (firstI >= endI || firstJ >= endJ || firstK >= endK) return false;
  for (let k = firstK; k < endK; k++) {
    measureLayer(
      scratch,
      x + firstI * stride,
      y + firstJ * stride,
      z + k * stride,
      endI - firstI,
      endJ - firstJ,
      stride,
    );
    let distances = scratch;
    for (let j = firstJ; j < endJ; j++) {
      const row = width * (j + height * k);
      if (isHard()) {
        for (let at = row + firstI; at < row + endI; at += 2, distances += 16) {
          applyHardTool(samples + 2 * at, materials + 2 * at, v128.load(distances));
        }
        continue;
      }
      const ys = splat((y + j * stride) as f64);
      const zs = splat((z + k * stride) as f64);
      for (let i = firstI; i < endI; i += 2, distances += 16) {
        const xs = pairFrom(x + i * stride, stride);
        applySoftTool(samples + 2 * (row + i), materials + 2 * (row + i), v128.load(distances), xs, ys, zs);
      }
    }
  }
  return true;
}

/** Splits points listed as x, y, z into an array for each axis. */
export function splitAxes(points: usize, count: i32, xs: usize, ys: usize, zs: usize): void {
  for (let offset = 0; offset < 4 * count; offset += 4, points += 12) {
    store<i32>(xs + offset, load<i32>(points));
    store<i32>(ys + offset, load<i32>(points, 4));
    store<i32>(zs + offset, load<i32>(points, 8));
  }
}

function isOutside(values: v128, low: i32, high: i32): v128 {
  return v128.or(i32x4.lt_s(values, i32x4.splat(low)), i32x4.gt_s(values, i32x4.splat(high)));
}

function pairOf(integers: usize, index: i32): v128 {
  return f64x2.convert_low_i32x4_s(v128.load_zero<i64>(integers + 4 * index));
}

/** The same for loose points. Most lie outside the bounds, so those are tested four at a time. */
export function brushPoints(samples: usize, materials: usize, xs: usize, ys: usize, zs: usize, count: i32): bool {
  let reachesAny = false;
  for (let first = 0; first < count; first += 4) {
    const missesX = isOutside(v128.load(xs + 4 * first), left, right);
    const missesY = isOutside(v128.load(ys + 4 * first), bottom, top);
    const missesZ = isOutside(v128.load(zs + 4 * first), back, front);
    const exists = i32x4.lt_s(i32x4(0, 1, 2, 3), i32x4.splat(count - first));
    const isWithin = v128.andnot(exists, v128.or(v128.or(missesX, missesY), missesZ));
    if (!v128.any_true(isWithin)) continue;
    reachesAny = true;
    for (let at = first; at < first + 4; at += 2) {
      const isWanted = at === first ? i64x2.extend_low_i32x4_s(isWithin) : i64x2.extend_high_i32x4_s(isWithin);
      const x = pairOf(xs, at);
      const y = pairOf(ys, at);
      const z = pairOf(zs, at);
      const distance = v128.bitselect(distanceAt(x, y, z), splat(Infinity), isWanted);
      if (isHard()) applyHardTool(samples + 2 * at, materials + 2 * at, distance);
      else applySoftTool(samples + 2 * at, materials + 2 * at, distance, x, y, z);
    }
  }
  return reachesAny;
}

/** Writes the brush's influence, as doubles, on a layer of points a metre apart whose first is (x, y, z). */
export function measureInfluence(out: usize, x: i32, y: i32, z: i32, width: i32, height: i32): void {
  for (let j = 0; j < height; j++, out += 8 * width) {
    for (let i = 0; i < width; i += 2) {
      v128.store(out + 8 * i, influenceAt(distanceAt(pairFrom(x + i, 1), splat((y + j) as f64), splat(z as f64))));
    }
  }
}
