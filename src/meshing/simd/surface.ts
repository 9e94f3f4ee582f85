// Works on finished meshes. A point is x, y, z in single precision, and is loaded as one vector whose last lane means
// nothing. Indices are `indexBytes` wide: 2 or 4.
import { snap, upperHalf } from './lanes';

function indexAt(indices: usize, corner: i32, indexBytes: i32): usize {
  return indexBytes === 2 ? (load<u16>(indices + 2 * corner) as usize) : load<usize>(indices + 4 * corner);
}

function pointAt(points: usize, vertex: usize): v128 {
  return v128.load(points + 12 * vertex);
}

export function snapPositions(positions: usize, vertexCount: i32): void {
  for (const end = positions + 12 * vertexCount; positions < end; positions += 16) {
    v128.store(positions, snap(v128.load(positions)));
  }
}

const SUM_BYTES = 32;

function addToSum(sum: usize, xy: v128, z: f64): void {
  v128.store(sum, f64x2.add(v128.load(sum), xy));
  store<f64>(sum, load<f64>(sum, 16) + z, 16);
}

/**
 * Adds up the area vectors of the triangles round each vertex, as three doubles in 32 bytes. On snapped positions the sums
 * are exact, so two chunks that share a vertex agree on it whatever the order of their triangles.
 */
export function sumFaceNormals(
  positions: usize,
  vertexCount: i32,
  indices: usize,
  indexCount: i32,
  indexBytes: i32,
  sums: usize,
): void {
  memory.fill(sums, 0, SUM_BYTES * vertexCount);
  for (let corner = 0; corner < indexCount; corner += 3) {
    const a = indexAt(indices, corner, indexBytes);
    const b = indexAt(indices, corner + 1, indexBytes);
    const c = indexAt(indices, corner + 2, indexBytes);
    const side = f32x4.sub(pointAt(positions, b), pointAt(positions, a));
    const other = f32x4.sub(pointAt(positions, c), pointAt(positions, a));
    const sideYZZX = v128.shuffle<f32>(side, side, 1, 2, 2, 0);
    const otherYZZX = v128.shuffle<f32>(other, other, 1, 2, 2, 0);
    const xy = f64x2.sub(
      f64x2.mul(f64x2.promote_low_f32x4(sideYZZX), f64x2.promote_low_f32x4(upperHalf(otherYZZX))),
      f64x2.mul(f64x2.promote_low_f32x4(upperHalf(sideYZZX)), f64x2.promote_low_f32x4(otherYZZX)),
    );
    const otherYX = v128.shuffle<f32>(other, other, 1, 0, 1, 0);
    const terms = f64x2.mul(f64x2.promote_low_f32x4(side), f64x2.promote_low_f32x4(otherYX));
    const z = f64x2.extract_lane(terms, 0) - f64x2.extract_lane(terms, 1);
    addToSum(sums + SUM_BYTES * a, xy, z);
    addToSum(sums + SUM_BYTES * b, xy, z);
    addToSum(sums + SUM_BYTES * c, xy, z);
  }
}

/**
 * Keeps the triangles whose centres are inside the cube from 0 to `side`, as 32-bit indices at `kept`, and gives their
 * number. `isUsed` gets a byte for each vertex: 1 if one of them has it, else 0.
 */
export function keepInside(
  positions: usize,
  vertexCount: i32,
  indices: usize,
  indexCount: i32,
  indexBytes: i32,
  side: f32,
  kept: usize,
  isUsed: usize,
): i32 {
  memory.fill(isUsed, 0, vertexCount);
  let count = 0;
  for (let corner = 0; corner < indexCount; corner += 3) {
    const a = indexAt(indices, corner, indexBytes);
    const b = indexAt(indices, corner + 1, indexBytes);
    const c = indexAt(indices, corner + 2, indexBytes);
    // Measured from each face in turn, the corners in that face are 0, and rounding cannot hide the third.
    const far = f32x4.splat(side);
    const fromLow = f32x4.add(f32x4.add(pointAt(positions, a), pointAt(positions, b)), pointAt(positions, c));
    const fromHigh = f32x4.add(
      f32x4.add(f32x4.sub(far, pointAt(positions, a)), f32x4.sub(far, pointAt(positions, b))),
      f32x4.sub(far, pointAt(positions, c)),
    );
    if ((i32x4.bitmask(f32x4.gt(f32x4.pmin(fromLow, fromHigh), f32x4.splat(0))) & 7) !== 7) continue;
    store<u32>(kept + 4 * count, a);
    store<u32>(kept + 4 * count, b, 4);
    store<u32>(kept + 4 * count, c, 8);
    store<u8>(isUsed + a, 1);
    store<u8>(isUsed + b, 1);
    store<u8>(isUsed + c, 1);
    count += 3;
  }
  return count;
}

function copyPoint(to: usize, from: usize): void {
  store<u64>(to, load<u64>(from));
  store<u32>(to, load<u32>(from, 8), 8);
}

/**
 * Moves the used vertices to the front of their arrays, writes each one's new number at `numbers`, and gives their count.
 * A normal becomes the direction of its sum, unless the triangles cancel.
 */
export function packVertices(
  positions: usize,
  normals: usize,
  materials: usize,
  vertexCount: i32,
  sums: usize,
  isUsed: usize,
  numbers: usize,
): i32 {
  let count = 0;
  for (let vertex = 0; vertex < vertexCount; vertex++, sums += SUM_BYTES) {
    if (!load<u8>(isUsed + vertex)) continue;
    const xy = v128.load(sums);
    const z = load<f64>(sums, 16);
    const squares = f64x2.mul(xy, xy);
    const size = sqrt(f64x2.extract_lane(squares, 0) + f64x2.extract_lane(squares, 1) + z * z);
    const normal = normals + 12 * count;
    if (size > 0) {
      v128.store64_lane(normal, f32x4.demote_f64x2_zero(f64x2.div(xy, f64x2.splat(size))), 0);
      store<f32>(normal, (z / size) as f32, 8);
    } else copyPoint(normal, normals + 12 * vertex);
    copyPoint(positions + 12 * count, positions + 12 * vertex);
    store<u16>(materials + 2 * count, load<u16>(materials + 2 * vertex));
    store<i32>(numbers + 4 * vertex, count++);
  }
  return count;
}

/** Replaces 32-bit indices by their new numbers, `indexBytes` wide, in place. */
export function renumber(indices: usize, indexCount: i32, numbers: usize, indexBytes: i32): void {
  for (let corner = 0; corner < indexCount; corner++) {
    const number = load<u32>(numbers + 4 * load<usize>(indices + 4 * corner));
    if (indexBytes === 2) store<u16>(indices + 2 * corner, number);
    else store<u32>(indices + 4 * corner, number);
  }
}

/** In square cells. Edges much shorter than this say nothing about the surface's curve. */
const LEAST_SPAN: f32 = 0.01;

/** All ones in the lane of each axis on whose face of the chunk a point lies. */
function facesOf(point: v128, side: f32): v128 {
  return f32x4.replace_lane(v128.or(f32x4.eq(point, f32x4.splat(0)), f32x4.eq(point, f32x4.splat(side))), 3, 0);
}

/**
 * A vertex's totals are two vectors, which keep the terms of x, y and z apart until the end. One on a face counts only
 * the edges in that face, which the next chunk has too.
 */
function addEdge(total: usize, faces: v128, turn: v128, span: v128): void {
  if (v128.any_true(v128.and(faces, span))) return;
  v128.store(total, f32x4.add(v128.load(total), turn));
  v128.store(total, f32x4.add(v128.load(total, 16), span), 16);
}

function sumOfThree(at: usize): f32 {
  return load<f32>(at) + load<f32>(at, 4) + load<f32>(at, 8);
}

/** Writes how fast normals close up along the edges at each vertex, in radians for `cell` metres. `totals` is 32 bytes a vertex. */
export function findCreases(
  positions: usize,
  normals: usize,
  vertexCount: i32,
  indices: usize,
  indexCount: i32,
  indexBytes: i32,
  cell: f32,
  side: f32,
  totals: usize,
  creases: usize,
): void {
  memory.fill(totals, 0, SUM_BYTES * vertexCount);
  for (let corner = 0; corner < indexCount; corner += 3) {
    const a = indexAt(indices, corner, indexBytes);
    const b = indexAt(indices, corner + 1, indexBytes);
    const c = indexAt(indices, corner + 2, indexBytes);
    const ab = f32x4.sub(pointAt(positions, b), pointAt(positions, a));
    const bc = f32x4.sub(pointAt(positions, c), pointAt(positions, b));
    const ca = f32x4.sub(pointAt(positions, a), pointAt(positions, c));
    const turnAB = f32x4.mul(ab, f32x4.sub(pointAt(normals, a), pointAt(normals, b)));
    const turnBC = f32x4.mul(bc, f32x4.sub(pointAt(normals, b), pointAt(normals, c)));
    const turnCA = f32x4.mul(ca, f32x4.sub(pointAt(normals, c), pointAt(normals, a)));
    const spanAB = f32x4.mul(ab, ab);
    const spanBC = f32x4.mul(bc, bc);
    const spanCA = f32x4.mul(ca, ca);
    const facesA = facesOf(pointAt(positions, a), side);
    const facesB = facesOf(pointAt(positions, b), side);
    const facesC = facesOf(pointAt(positions, c), side);
    addEdge(totals + SUM_BYTES * a, facesA, turnAB, spanAB);
    addEdge(totals + SUM_BYTES * a, facesA, turnCA, spanCA);
    addEdge(totals + SUM_BYTES * b, facesB, turnAB, spanAB);
    addEdge(totals + SUM_BYTES * b, facesB, turnBC, spanBC);
    addEdge(totals + SUM_BYTES * c, facesC, turnBC, spanBC);
    addEdge(totals + SUM_BYTES * c, facesC, turnCA, spanCA);
  }
  for (let vertex = 0; vertex < vertexCount; vertex++, totals += SUM_BYTES) {
    store<f32>(
      creases + 4 * vertex,
      (cell * sumOfThree(totals)) / (sumOfThree(totals + 16) + LEAST_SPAN * cell * cell),
    );
  }
}
