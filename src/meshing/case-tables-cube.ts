/** The 256 cases of a cube, laid out flat for the mesher's inner loop. */
import { perAxis, type ReadonlyVec3 } from '../math/vector.js';
import { caseTriangles, defineCell } from './case-tables.js';

/** The conventional numbering: around the z = 0 face, then around the z = 1 face. */
export const CUBE_CORNERS: readonly ReadonlyVec3[] = [
  [0, 0, 0],
  [1, 0, 0],
  [1, 1, 0],
  [0, 1, 0],
  [0, 0, 1],
  [1, 0, 1],
  [1, 1, 1],
  [0, 1, 1],
];

export const CUBE = defineCell([
  [0, 3, 2, 1],
  [4, 5, 6, 7],
  [0, 1, 5, 4],
  [2, 3, 7, 6],
  [0, 4, 7, 3],
  [1, 2, 6, 5],
]);

/** Each edge as its lower end and the axis along which it runs from there. */
export const CUBE_EDGES = CUBE.edges.map(([from, to]) => ({
  start: perAxis((axis) => Math.min(CUBE_CORNERS[from][axis], CUBE_CORNERS[to][axis])),
  axis: CUBE_CORNERS[from].findIndex((value, axis) => value !== CUBE_CORNERS[to][axis]),
}));

export const MAX_CELL_TRIANGLES = 5;

/** Entries from one case to the next in `CASE_TRIANGLES`: a power of two, so that a triangle's number can be or-ed in. */
export const CASE_STRIDE = 8;

/**
 * Triangles by sign pattern, in which bit x + 2y + 4z is corner (x, y, z): the order in which samples are stored.
 * A triangle is its three edges, four bits each, lowest first.
 */
export const CASE_TRIANGLES = new Uint16Array(256 * CASE_STRIDE);
export const CASE_TRIANGLE_COUNTS = new Uint8Array(256);

const patternBits = CUBE_CORNERS.map(([x, y, z]) => x + 2 * y + 4 * z);
for (let pattern = 0; pattern < 256; pattern++) {
  let solidCorners = 0;
  for (let corner = 0; corner < 8; corner++) solidCorners |= ((pattern >> patternBits[corner]) & 1) << corner;
  const edges = caseTriangles(CUBE, solidCorners);
  CASE_TRIANGLE_COUNTS[pattern] = edges.length / 3;
  for (let i = 0; i < edges.length; i += 3) {
    CASE_TRIANGLES[pattern * CASE_STRIDE + i / 3] = edges[i] | (edges[i + 1] << 4) | (edges[i + 2] << 8);
  }
}
