import { MeshBasicMaterial } from 'three';
import { MarchingCubes } from 'three/addons/objects/MarchingCubes.js';

export interface ThreePeer {
  /** The samples that `mesh` reads, x fastest. Write them in place, so that three pays for no copy. */
  field: Float32Array;
  /** Meshes `field` at level 0 and returns the number of triangles. */
  mesh(): number;
}

/**
 * three's MarchingCubes at its best: one instance reused, with no colours or texture coordinates, and its result left
 * in its own buffers. It meshes the same cells as `marchingCubes` does on a cube of `size` with `padding: 1`.
 */
export function createThreePeer(size: number, maxTriangles = 5 * (size - 3) ** 3): ThreePeer {
  const cubes = new MarchingCubes(size, new MeshBasicMaterial(), false, false, maxTriangles);
  cubes.isolation = 0;
  return {
    field: cubes.field,
    mesh() {
      cubes.update();
      return cubes.geometry.drawRange.count / 3;
    },
  };
}
