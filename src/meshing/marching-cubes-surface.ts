/** Turns each slice's crossings into vertices and triangles. */
import { CASE_STRIDE, CASE_TRIANGLES, CUBE_EDGES, MAX_CELL_TRIANGLES } from './case-tables-cube.js';
import { rowOf, type Crossings } from './marching-cubes-crossings.js';
import type { Grid } from './marching-cubes-input.js';
import { Scratch } from './marching-cubes-scratch.js';

/** Every array owns a buffer of exactly its size, so it can be transferred. */
export interface Mesh {
  /** x, y, z for each vertex. */
  positions: Float32Array;
  /** Unit vectors that point out of the rock. */
  normals: Float32Array;
  /** Three vertices a triangle, counter-clockwise seen from outside the rock. */
  indices: Uint32Array;
}

/** A mesh in the making. Its arrays are scratch, so only one can be in progress. */
export interface Surface {
  vertexCount: number;
  indexCount: number;
  /** The vertex on each edge of the two latest slices, at `edgeSlot`. */
  vertexOnEdge: Int32Array;
}

/**
 * The least distance, in cells, between a vertex and a sample. Without it the vertices around a sample that equals iso
 * would coincide, giving triangles with no area. Single precision can tell it from 0 up to coordinate 8192.
 */
const END_GAP = 1 / 2048;

const positionList = new Scratch(Float32Array);
const normalList = new Scratch(Float32Array);
const indexList = new Scratch(Uint32Array);
const edgeVertices = new Scratch(Int32Array);
const cubeEdgeSlots = new Int32Array(CUBE_EDGES.length);

const SLOTS_PER_SPOT = 6;
const edgeSlot = (spot: number, z: number, axis: number): number => SLOTS_PER_SPOT * spot + 3 * (z & 1) + axis;

export const startSurface = ({ nx, ny }: Grid): Surface => ({
  vertexCount: 0,
  indexCount: 0,
  vertexOnEdge: edgeVertices.reserve(SLOTS_PER_SPOT * nx * ny),
});

export const finishSurface = ({ vertexCount, indexCount }: Surface): Mesh => ({
  positions: positionList.array.slice(0, 3 * vertexCount),
  normals: normalList.array.slice(0, 3 * vertexCount),
  indices: indexList.array.slice(0, indexCount),
});

/** Adds a vertex for each crossed edge of slice `z` that runs along `axis`. Here u is that axis, and v and w follow. */
export function addVertices(surface: Surface, grid: Grid, crossings: Crossings, z: number, axis: number): void {
  const count = crossings.edgeCounts[axis];
  if (count === 0) return;
  const { field, iso, nx, ny, nz, padding, atMidpoints } = grid;
  const { edges } = crossings;
  const { vertexOnEdge } = surface;
  let vertex = surface.vertexCount;
  const positions = positionList.reserve(3 * (vertex + count), 3 * vertex);
  const normals = normalList.reserve(3 * (vertex + count), 3 * vertex);

  const slice = nx * ny;
  const inverseWidth = 1 / nx;
  const axisV = (axis + 1) % 3;
  const axisW = (axis + 2) % 3;
  const strideU = pick(axis, 1, nx, slice);
  const strideV = pick(axisV, 1, nx, slice);
  const strideW = pick(axisW, 1, nx, slice);
  const lastU = pick(axis, nx, ny, nz) - 1;
  const lastV = pick(axisV, nx, ny, nz) - 1;
  const lastW = pick(axisW, nx, ny, nz) - 1;
  const sliceStart = z * slice;

  for (let edge = axis * slice, end = edge + count; edge < end; edge++, vertex++) {
    const spot = edges[edge];
    const y = rowOf(spot, inverseWidth);
    const x = spot - Math.imul(y, nx);
    const u = pick(axis, x, y, z);
    const v = pick(axis, y, z, x);
    const w = pick(axis, z, x, y);
    const from = sliceStart + spot;
    const to = from + strideU;

    const drop = field[from] - field[to];
    let t = atMidpoints ? 0.5 : (field[from] - iso) / drop;
    if (!(t >= END_GAP && t <= 1 - END_GAP)) t = awayFromEnds(t, field[to]);

    let normalU = mix(fall(field, from, strideU, u, lastU), fall(field, to, strideU, u + 1, lastU), t);
    let normalV = mix(fall(field, from, strideV, v, lastV), fall(field, to, strideV, v, lastV), t);
    let normalW = mix(fall(field, from, strideW, w, lastW), fall(field, to, strideW, w, lastW), t);
    // Across a thin wall, central differences can vanish or point into the rock. The edge's own drop never does.
    if (!(normalU * drop > 0)) normalU = 2 * drop;
    let inverseLength = 1 / Math.sqrt(normalU * normalU + normalV * normalV + normalW * normalW);
    if (!(inverseLength > 0)) {
      // An infinite sample is near, and only the edge's direction is known.
      normalU = Math.sign(drop);
      normalV = normalW = 0;
      inverseLength = 1;
    }

    const at = 3 * vertex;
    positions[at + axis] = u - padding + t;
    positions[at + axisV] = v - padding;
    positions[at + axisW] = w - padding;
    normals[at + axis] = normalU * inverseLength;
    normals[at + axisV] = normalV * inverseLength;
    normals[at + axisW] = normalW * inverseLength;
    vertexOnEdge[edgeSlot(spot, z, axis)] = vertex;
  }
  surface.vertexCount = vertex;
}

/** Adds the triangles of the cells between slices `z` and `z + 1`. Both must have their vertices. */
export function addTriangles(surface: Surface, grid: Grid, { cells, cellCount }: Crossings, z: number): void {
  if (cellCount === 0) return;
  const { vertexOnEdge } = surface;
  let at = surface.indexCount;
  const indices = indexList.reserve(at + 3 * MAX_CELL_TRIANGLES * cellCount, at);
  for (let edge = 0; edge < CUBE_EDGES.length; edge++) {
    const { start, axis } = CUBE_EDGES[edge];
    cubeEdgeSlots[edge] = edgeSlot(start[0] + grid.nx * start[1], z + start[2], axis);
  }

  for (let cell = 0; cell < cellCount; cell++) {
    const firstSlot = SLOTS_PER_SPOT * cells[2 * cell];
    let entry = CASE_STRIDE * cells[2 * cell + 1];
    for (let triangle = CASE_TRIANGLES[entry]; triangle !== 0; triangle = CASE_TRIANGLES[++entry]) {
      indices[at] = vertexOnEdge[firstSlot + cubeEdgeSlots[triangle & 15]];
      indices[at + 1] = vertexOnEdge[firstSlot + cubeEdgeSlots[(triangle >> 4) & 15]];
      indices[at + 2] = vertexOnEdge[firstSlot + cubeEdgeSlots[triangle >> 8]];
      at += 3;
    }
  }
  surface.indexCount = at;
}

const pick = (axis: number, x: number, y: number, z: number): number => (axis === 0 ? x : axis === 1 ? y : z);

const mix = (from: number, to: number, t: number): number => from + (to - from) * t;

/** How far the field falls over two steps along an axis: a central difference, or one-sided at the grid's border. */
function fall(field: Float32Array, at: number, stride: number, coordinate: number, last: number): number {
  if (coordinate === 0) return 2 * (field[at] - field[at + stride]);
  if (coordinate === last) return 2 * (field[at - stride] - field[at]);
  return field[at - stride] - field[at + stride];
}

/** `t` is NaN when the edge's first sample is infinite: the surface is then at the other end, unless that is too. */
function awayFromEnds(t: number, secondSample: number): number {
  if (t < END_GAP) return END_GAP;
  return Number.isFinite(secondSample) ? 1 - END_GAP : 0.5;
}
