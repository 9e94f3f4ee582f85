// A slow octave is evaluated only on a world-aligned lattice, 2^shift metres apart, and filled in by cubics through four
// lattice points: along x, then z, then y. A value depends on its position alone, to the last bit, whichever grid or
// loose point asks for it, because the same weights are applied in the same order.
//
// `cubics` holds four weights for each whole metre between two lattice points. `scratch` is free memory.
import { cubicOf } from './cubic';
import { sampleOctave } from './octave';
import { valueAt } from './operands';

function weightsAt(cubics: usize, shift: i32, metres: i32): usize {
  return cubics + 32 * (metres & ((1 << shift) - 1));
}

/** Of four pairs of values, `spacing` bytes apart. */
function cubic(weights: usize, values: usize, spacing: usize): v128 {
  return cubicOf(
    v128.load_splat<f64>(weights),
    v128.load_splat<f64>(weights, 8),
    v128.load_splat<f64>(weights, 16),
    v128.load_splat<f64>(weights, 24),
    v128.load(values),
    v128.load(values + spacing),
    v128.load(values + 2 * spacing),
    v128.load(values + 3 * spacing),
  );
}

/** Bytes for `count` doubles, such that the next array is not taken for a uniform operand. */
function roomFor(count: i32): usize {
  return (((count as usize) << 3) + 47) & ~31;
}

/** Writes the places of a box of lattice points, z fastest and y slowest, as three arrays `spacing` bytes apart. */
function placeBox(
  places: usize,
  spacing: usize,
  shift: i32,
  left: i32,
  bottom: i32,
  back: i32,
  width: i32,
  height: i32,
  depth: i32,
): void {
  for (let y = bottom; y < bottom + height; y++) {
    for (let x = left; x < left + width; x++) {
      for (let z = back; z < back + depth; z++, places += 8) {
        store<f64>(places, (x << shift) as f64);
        store<f64>(places + spacing, (y << shift) as f64);
        store<f64>(places + 2 * spacing, (z << shift) as f64);
      }
    }
  }
}

/** Fills in one level of the lattice over a footprint whose first column is at x and z. */
export function fillPlane(
  out: usize,
  table: usize,
  octave: usize,
  cubics: usize,
  shift: i32,
  level: i32,
  x: i32,
  z: i32,
  width: i32,
  depth: i32,
  stride: i32,
  scratch: usize,
): void {
  const left = (x >> shift) - 1;
  const back = (z >> shift) - 1;
  const across = ((x + (width - 1) * stride) >> shift) + 3 - left;
  const rows = ((z + (depth - 1) * stride) >> shift) + 3 - back;
  const room = roomFor(across * rows);
  const values = scratch + 3 * room;
  placeBox(scratch, room, shift, left, level, back, across, 1, rows);
  sampleOctave(table, octave, scratch, scratch + room, scratch + 2 * room, 0, across * rows, values);

  const filledRows = values + room;
  const rowBytes = (width as usize) << 3;
  for (let column = 0; column < width; column++) {
    const metres = x + column * stride;
    const weights = weightsAt(cubics, shift, metres);
    const first = values + 8 * rows * ((metres >> shift) - 1 - left);
    for (let row = 0; row < rows; row += 2) {
      const pair = cubic(weights, first + 8 * row, 8 * rows);
      v128.store_lane<f64>(filledRows + row * rowBytes + 8 * column, pair, 0);
      v128.store_lane<f64>(filledRows + (row + 1) * rowBytes + 8 * column, pair, 1);
    }
  }
  for (let row = 0; row < depth; row++, out += rowBytes) {
    const metres = z + row * stride;
    const weights = weightsAt(cubics, shift, metres);
    const first = filledRows + rowBytes * ((metres >> shift) - 1 - back);
    for (let at: usize = 0; at < rowBytes; at += 16) v128.store(out + at, cubic(weights, first + at, rowBytes));
  }
  // The last vector of an odd batch repeats its point. What was read for its other lane may never have been written.
  if (width & depth & 1) store<f64>(out, load<f64>(out - 8));
}

/** Along an axis on which a point lies on the lattice, it needs one lattice point, not four. */
function tapCount(shift: i32, metres: i32): i32 {
  return metres & ((1 << shift) - 1) ? 4 : 1;
}

function firstTap(shift: i32, metres: i32): i32 {
  return (metres >> shift) - (tapCount(shift, metres) >> 2);
}

function metresOf(coordinate: usize, list: usize, n: i32): i32 {
  return valueAt(coordinate, load<usize>(list + 4 * n)) as i32;
}

function alongX(cubics: usize, shift: i32, x: i32, first: usize, spacing: usize): v128 {
  return tapCount(shift, x) === 1 ? v128.load(first) : cubic(weightsAt(cubics, shift, x), first, spacing);
}

/** A point's value from the lattice points around it, which begin at `first` and run z fastest. */
function blendTaps(
  cubics: usize,
  shift: i32,
  x: i32,
  y: i32,
  z: i32,
  first: usize,
  xSpacing: usize,
  ySpacing: usize,
): f64 {
  const levels = tapCount(shift, y);
  const forZ = weightsAt(cubics, shift, z);
  let total: f64 = 0;
  for (let level = 0; level < levels; level++, first += ySpacing) {
    const near = alongX(cubics, shift, x, first, xSpacing);
    let value = f64x2.extract_lane(near, 0);
    if (tapCount(shift, z) === 4) {
      const front = f64x2.mul(v128.load(forZ), near);
      const rear = f64x2.mul(v128.load(forZ, 16), alongX(cubics, shift, x, first + 16, xSpacing));
      value =
        f64x2.extract_lane(front, 0) +
        f64x2.extract_lane(front, 1) +
        f64x2.extract_lane(rear, 0) +
        f64x2.extract_lane(rear, 1);
    }
    total += levels === 1 ? value : load<f64>(weightsAt(cubics, shift, y) + 8 * level) * value;
  }
  return total;
}

/**
 * Writes the octave's value at each listed point, one after another. Points that lie close share one box of the
 * lattice; otherwise each has its own. `scratch` holds 64 lattice points of 32 bytes for each.
 */
export function sampleLattice(
  table: usize,
  octave: usize,
  cubics: usize,
  shift: i32,
  xs: usize,
  ys: usize,
  zs: usize,
  list: usize,
  count: i32,
  out: usize,
  scratch: usize,
): void {
  let low = i32x4.splat(i32.MAX_VALUE);
  let high = i32x4.splat(i32.MIN_VALUE);
  let taps = 0;
  for (let n = 0; n < count; n++) {
    const x = metresOf(xs, list, n);
    const y = metresOf(ys, list, n);
    const z = metresOf(zs, list, n);
    const first = i32x4(firstTap(shift, x), firstTap(shift, y), firstTap(shift, z), 0);
    low = i32x4.min_s(low, first);
    high = i32x4.max_s(high, i32x4.add(first, i32x4(tapCount(shift, x), tapCount(shift, y), tapCount(shift, z), 0)));
    taps += tapCount(shift, x) * tapCount(shift, y) * tapCount(shift, z);
  }
  const left = i32x4.extract_lane(low, 0);
  const bottom = i32x4.extract_lane(low, 1);
  const back = i32x4.extract_lane(low, 2);
  const width = i32x4.extract_lane(high, 0) - left;
  const height = i32x4.extract_lane(high, 1) - bottom;
  const depth = i32x4.extract_lane(high, 2) - back;
  const isShared = (width as f64) * height * depth < taps;
  const points = isShared ? width * height * depth : taps;
  const room = roomFor(points);
  const values = scratch + 3 * room;

  if (isShared) placeBox(scratch, room, shift, left, bottom, back, width, height, depth);
  for (let n = 0, places = scratch; n < count && !isShared; n++) {
    const x = metresOf(xs, list, n);
    const y = metresOf(ys, list, n);
    const z = metresOf(zs, list, n);
    placeBox(
      places,
      room,
      shift,
      firstTap(shift, x),
      firstTap(shift, y),
      firstTap(shift, z),
      tapCount(shift, x),
      tapCount(shift, y),
      tapCount(shift, z),
    );
    places += 8 * tapCount(shift, x) * tapCount(shift, y) * tapCount(shift, z);
  }
  sampleOctave(table, octave, scratch, scratch + room, scratch + 2 * room, 0, points, values);

  for (let n = 0, own = values; n < count; n++) {
    const x = metresOf(xs, list, n);
    const y = metresOf(ys, list, n);
    const z = metresOf(zs, list, n);
    const xSpacing: usize = 8 * (isShared ? depth : tapCount(shift, z));
    const ySpacing = xSpacing * (isShared ? width : tapCount(shift, x));
    const inBox =
      values +
      ySpacing * (firstTap(shift, y) - bottom) +
      xSpacing * (firstTap(shift, x) - left) +
      8 * (firstTap(shift, z) - back);
    store<f64>(out + 8 * n, blendTaps(cubics, shift, x, y, z, isShared ? inBox : own, xSpacing, ySpacing));
    own += ySpacing * tapCount(shift, y);
  }
}
