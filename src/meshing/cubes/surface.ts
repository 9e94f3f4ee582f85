/** The mesh that is being built, and the one that is handed over. */
import type { Grid } from './input.js';
import { Scratch, Spool } from './scratch.js';

/** Unless it was written `into` a buffer, every array owns a buffer of exactly its size, so it can be transferred. */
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

/** Three axes in each of two slices. The lowest bit of a slot tells odd slices from even ones. */
export const SLOTS_PER_SPOT = 6;
export const edgeSlot = (spot: number, z: number, axis: number): number => SLOTS_PER_SPOT * spot + 2 * axis + (z & 1);

export function startSurface({ nx, ny }: Grid): Surface {
  positionList.clear();
  normalList.clear();
  indexList.clear();
  return { vertexCount: 0, vertexOnEdge: edgeVertices.reserve(SLOTS_PER_SPOT * nx * ny) };
}

/** Arrays to fill: views of `into` if they fit there, else new ones. */
export function allocateMesh(vertexCount: number, indexCount: number, into: ArrayBuffer | undefined): Mesh {
  // Index 65535 is never used in 16 bits, where WebGL 2 and glTF take it to restart a strip.
  const Indices = vertexCount <= 0xffff ? Uint16Array : Uint32Array;
  const floats = 3 * vertexCount;
  const floatBytes = floats * Float32Array.BYTES_PER_ELEMENT;
  if (!into || into.byteLength < 2 * floatBytes + indexCount * Indices.BYTES_PER_ELEMENT) {
    return { positions: new Float32Array(floats), normals: new Float32Array(floats), indices: new Indices(indexCount) };
  }
  return {
    positions: new Float32Array(into, 0, floats),
    normals: new Float32Array(into, floatBytes, floats),
    indices: new Indices(into, 2 * floatBytes, indexCount),
  };
}

export function finishSurface({ vertexCount }: Surface, into?: ArrayBuffer): Mesh {
  const mesh = allocateMesh(vertexCount, indexList.length, into);
  positionList.copyTo(mesh.positions);
  normalList.copyTo(mesh.normals);
  indexList.copyTo(mesh.indices);
  return mesh;
}
