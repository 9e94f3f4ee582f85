import {
  CASE_STRIDE,
  CASE_TRIANGLE_COUNTS,
  CASE_TRIANGLES,
  CUBE_EDGES,
  MAX_CELL_TRIANGLES,
} from './case-tables-cube.js';
import { BATCH, crossings } from './marching-cubes-crossings.js';
import type { Grid } from './marching-cubes-input.js';
import { edgeSlot, indexList, SLOTS_PER_SPOT, type Surface } from './marching-cubes-surface.js';

// The compiler builds a module's own constants into its loops, but looks imported ones up on every use.
const { cells } = crossings;
const indices = indexList.stage;
const caseTriangles = CASE_TRIANGLES;
const triangleCounts = CASE_TRIANGLE_COUNTS;
const caseStride = CASE_STRIDE;
const slotsPerSpot = SLOTS_PER_SPOT;

/** A record is a triangle's entry in the case table and, above that, its cell's slot counted from the first cell's. */
const records = new Int32Array(MAX_CELL_TRIANGLES * BATCH);
const ENTRY_BITS = 11;
const ENTRY_MASK = (1 << ENTRY_BITS) - 1;

/** The slot of each edge of the first listed cell. */
const cubeEdgeSlots = new Int32Array(CUBE_EDGES.length);

/** Adds the triangles of the listed cells, which lie between slices `z` and `z + 1` and must have their vertices. */
export function addTriangles({ vertexOnEdge }: Surface, grid: Grid, z: number): void {
  const { cellCount } = crossings;
  if (cellCount === 0) return;
  for (let edge = 0; edge < CUBE_EDGES.length; edge++) {
    const { start, axis } = CUBE_EDGES[edge];
    cubeEdgeSlots[edge] = edgeSlot(cells[0] + start[0] + grid.nx * start[1], z + start[2], axis);
  }

  const count = listTriangles(cellCount);
  for (let i = 0, at = indexList.extend(3 * count) | 0; i < count; i++, at = (at + 3) | 0) {
    const record = records[i];
    const slot = record >> ENTRY_BITS;
    const triangle = caseTriangles[record & ENTRY_MASK];
    const a = vertexOnEdge[(slot + cubeEdgeSlots[triangle & 15]) | 0];
    const b = vertexOnEdge[(slot + cubeEdgeSlots[(triangle >> 4) & 15]) | 0];
    const c = vertexOnEdge[(slot + cubeEdgeSlots[triangle >> 8]) | 0];
    indices[at] = a;
    indices[(at + 1) | 0] = b;
    indices[(at + 2) | 0] = c;
  }
}

/** Writes the most records that any cell needs and keeps those that count: a loop would end unpredictably each time. */
function listTriangles(cellCount: number): number {
  const firstSpot = cells[0];
  let count = 0;
  for (let cell = 0, end = 2 * cellCount; cell < end; cell += 2) {
    const pattern = cells[cell | 1];
    const record = (Math.imul(slotsPerSpot, cells[cell] - firstSpot) << ENTRY_BITS) | Math.imul(caseStride, pattern);
    records[count] = record;
    records[(count + 1) | 0] = record | 1;
    records[(count + 2) | 0] = record | 2;
    records[(count + 3) | 0] = record | 3;
    records[(count + 4) | 0] = record | 4;
    count = (count + triangleCounts[pattern]) | 0;
  }
  return count;
}
