/** Unless it was written `into` a buffer, every array owns a buffer of exactly its size, so it can be transferred. */
export interface Mesh {
  /** x, y, z for each vertex. */
  positions: Float32Array;
  /** Unit vectors that point out of the rock. */
  normals: Float32Array;
  /** Three vertices a triangle, counter-clockwise seen from outside the rock. 16 bits each where that is enough. */
  indices: Uint16Array | Uint32Array;
}

/** Index 65535 is never used in 16 bits, where WebGL 2 and glTF take it to restart a strip. */
export const indexTypeFor = (vertexCount: number) => (vertexCount <= 0xffff ? Uint16Array : Uint32Array);

/** Arrays to fill: views of `into` if they fit there, else new ones. */
export function allocateMesh(vertexCount: number, indexCount: number, into: ArrayBuffer | undefined): Mesh {
  const Indices = indexTypeFor(vertexCount);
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
