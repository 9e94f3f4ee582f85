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

/** Entries from one case to the next in `CASE_TRIANGLES`: room for the most triangles and a closing 0. */
export const CASE_STRIDE = 8;

/** A triangle is its three edges, four bits each, lowest first. They differ, so 0 can end a case. */
export const CASE_TRIANGLES = new Uint16Array(256 * CASE_STRIDE);

for (let solidCorners = 0; solidCorners < 256; solidCorners++) {
  const edges = caseTriangles(CUBE, solidCorners);
  for (let i = 0; i < edges.length; i += 3) {
    CASE_TRIANGLES[solidCorners * CASE_STRIDE + i / 3] = edges[i] | (edges[i + 1] << 4) | (edges[i + 2] << 8);
  }
}
