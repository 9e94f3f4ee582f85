/** The mesh that is being built, and the one that is handed over. */
import type { Grid } from './marching-cubes-input.js';
import { Scratch, Spool } from './marching-cubes-scratch.js';

/** Every array owns a buffer of exactly its size, so it can be transferred. */
export interface Mesh {
  /** x, y, z for each vertex. */
  positions: Float32Array;
  /** Unit vectors that point out of the rock. */
  normals: Float32Array;
  /** Three vertices a triangle, counter-clockwise seen from outside the rock. 16 bits each where that is enough. */
  indices: Uint16Array | Uint32Array;
}

/** A mesh in the making. Its arrays are scratch, so only one can be in progress. */
export interface Surface {
  vertexCount: number;
  /** The vertex on each edge of the two latest slices, at `edgeSlot`. */
  vertexOnEdge: Int32Array;
}

export const positionList = new Spool(Float32Array);
export const normalList = new Spool(Float32Array);
export const indexList = new Spool(Uint32Array);
const edgeVertices = new Scratch(Int32Array);

/** Three axes in each of two slices. */
export const SLOTS_PER_SPOT = 6;
export const edgeSlot = (spot: number, z: number, axis: number): number => SLOTS_PER_SPOT * spot + 3 * (z & 1) + axis;

export function startSurface({ nx, ny }: Grid): Surface {
  positionList.clear();
  normalList.clear();
  indexList.clear();
  return { vertexCount: 0, vertexOnEdge: edgeVertices.reserve(SLOTS_PER_SPOT * nx * ny) };
}

/** Index 65535 is never used in 16 bits, where WebGL 2 and glTF take it to restart a strip. */
export const indexType = (vertexCount: number): Uint16ArrayConstructor | Uint32ArrayConstructor =>
  vertexCount <= 0xffff ? Uint16Array : Uint32Array;

/** Unlike `slice`, a constructor does not clear the memory that it is about to fill. */
export const finishSurface = ({ vertexCount }: Surface): Mesh => ({
  positions: new Float32Array(positionList.view()),
  normals: new Float32Array(normalList.view()),
  indices: new (indexType(vertexCount))(indexList.view()),
});
