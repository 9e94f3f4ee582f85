import {
  CASE_STRIDE,
  CASE_TRIANGLE_COUNTS,
  CASE_TRIANGLES,
  CUBE_EDGES,
  MAX_CELL_TRIANGLES,
} from '../case-tables-cube.js';
import { BATCH, crossings } from './crossings.js';
import type { Grid } from './input.js';
import { edgeSlot, indexList, SLOTS_PER_SPOT, type Surface } from './surface.js';

// The compiler builds a module's own constants into its loops, but looks imported ones up on every use.
const { cells } = crossings;
const indices = indexList.stage;
const triangleCounts = CASE_TRIANGLE_COUNTS;
const caseStride = CASE_STRIDE;
const slotsPerSpot = SLOTS_PER_SPOT;

/** A record is a triangle's entry in the case table and, above that, its cell's slot counted from the first cell's. */
const records = new Int32Array(MAX_CELL_TRIANGLES * BATCH);
const ENTRY_BITS = 11;
const ENTRY_MASK = (1 << ENTRY_BITS) - 1;

/** Four to an entry of the case table: the slots of that triangle's corners, for the cell at spot 0 of an even slice. */
const cornerSlots = new Int32Array(4 << ENTRY_BITS);
let cornerSlotsWidth = 0;

/** Adds the triangles of the listed cells, which lie between slices `z` and `z + 1` and must have their vertices. */
export function addTriangles({ vertexOnEdge }: Surface, grid: Grid, z: number): void {
  const { cellCount } = crossings;
  if (cellCount === 0) return;
  if (grid.nx !== cornerSlotsWidth) findCornerSlots(grid.nx);
  const firstSlot = Math.imul(slotsPerSpot, cells[0]);
  const oddSlice = z & 1;

  const count = listTriangles(cellCount);
  for (let i = 0, at = indexList.extend(3 * count) | 0; i < count; i++, at = (at + 3) | 0) {
    const record = records[i];
    const slot = (firstSlot + (record >> ENTRY_BITS)) | 0;
    const corner = (record & ENTRY_MASK) << 2;
    const a = vertexOnEdge[(slot + cornerSlots[corner]) ^ oddSlice];
    const b = vertexOnEdge[(slot + cornerSlots[corner | 1]) ^ oddSlice];
    const c = vertexOnEdge[(slot + cornerSlots[corner | 2]) ^ oddSlice];
    indices[at] = a;
    indices[(at + 1) | 0] = b;
    indices[(at + 2) | 0] = c;
  }
}

function findCornerSlots(width: number): void {
  const edgeSlots = CUBE_EDGES.map(({ start, axis }) => edgeSlot(start[0] + width * start[1], start[2], axis));
  for (let pattern = 0; pattern < triangleCounts.length; pattern++) {
    for (let entry = caseStride * pattern, end = entry + triangleCounts[pattern]; entry < end; entry++) {
      const triangle = CASE_TRIANGLES[entry];
      cornerSlots[4 * entry] = edgeSlots[triangle & 15];
      cornerSlots[4 * entry + 1] = edgeSlots[(triangle >> 4) & 15];
      cornerSlots[4 * entry + 2] = edgeSlots[triangle >> 8];
    }
  }
  cornerSlotsWidth = width;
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
