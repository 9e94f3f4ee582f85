import { CHUNK_CELLS } from '../terrain/grid.js';
import { VERTEX_SUM_BYTES, withMeshKernels } from './kernels.js';
import type { ChunkMesh } from './mesh.js';

/**
 * How hollow the surface is at each vertex, in radians a cell: above 0 in a crease, below it on a ridge.
 * It is read from how normals close up along edges. Two chunks agree at the vertices that they share.
 */
export function creasesOf({ positions, normals, indices, lod }: ChunkMesh): Float32Array {
  return withMeshKernels((heap) => {
    const count = positions.length / 3;
    const creases = heap.allocate(4 * count);
    heap.kernels.findCreases(
      heap.put(positions),
      heap.put(normals),
      count,
      heap.put(indices),
      indices.length,
      indices.BYTES_PER_ELEMENT,
      1 << lod,
      CHUNK_CELLS << lod,
      heap.allocate(VERTEX_SUM_BYTES * count),
      creases,
    );
    return heap.view(Float32Array, creases, count).slice();
  });
}
