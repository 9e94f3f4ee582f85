import type { ChunkMesh } from './mesh.js';

/**
 * How hollow the surface is at each vertex, in radians a cell: above 0 in a crease, below it on a ridge.
 * It is read from how normals close up along edges, which a vertex on a chunk's border can tell from one side alone.
 */
export function creasesOf({ positions, normals, indices, lod }: ChunkMesh): Float32Array {
  const closing = new Float32Array(positions.length / 3);
  const spans = new Float32Array(closing.length);
  for (let corner = 0; corner < indices.length; corner++) {
    const from = indices[corner];
    const to = indices[corner % 3 === 2 ? corner - 2 : corner + 1];
    const a = 3 * from;
    const b = 3 * to;
    const dx = positions[b] - positions[a];
    const dy = positions[b + 1] - positions[a + 1];
    const dz = positions[b + 2] - positions[a + 2];
    const turn =
      dx * (normals[a] - normals[b]) + dy * (normals[a + 1] - normals[b + 1]) + dz * (normals[a + 2] - normals[b + 2]);
    const span = dx * dx + dy * dy + dz * dz;
    closing[from] += turn;
    closing[to] += turn;
    spans[from] += span;
    spans[to] += span;
  }
  const cell = 1 << lod;
  for (let vertex = 0; vertex < closing.length; vertex++) closing[vertex] *= cell / (spans[vertex] + 1e-6);
  return closing;
}
