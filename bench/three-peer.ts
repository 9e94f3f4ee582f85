import { MeshBasicMaterial, type BufferAttribute } from 'three';
import { MarchingCubes } from 'three/addons/objects/MarchingCubes.js';

export interface ThreePeer {
  /** The samples that `mesh` reads, x fastest. Write them in place, so that three pays for no copy. */
  field: Float32Array;
  /** Meshes `field` at level 0 and returns the number of triangles. */
  mesh(): number;
  /** Meshes `field` into arrays that outlast the next call, as `marchingCubes` does and any user of many chunks must. */
  meshAndCopy(): { positions: Float32Array; normals: Float32Array; indices: Uint16Array | Uint32Array };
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
    meshAndCopy() {
      cubes.update();
      const indexCount = cubes.geometry.drawRange.count;
      const [written] = (cubes.geometry.getAttribute('position') as BufferAttribute).updateRanges;
      const floats = indexCount > 0 ? written.count : 0;
      const Indices = floats / 3 <= 0xffff ? Uint16Array : Uint32Array;
      return {
        positions: new Float32Array(cubes.positionArray.subarray(0, floats)),
        normals: new Float32Array(cubes.normalArray.subarray(0, floats)),
        indices: new Indices(cubes.indexArray.subarray(0, indexCount)),
      };
    },
  };
}
