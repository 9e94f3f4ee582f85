import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { MeshDisplay } from '../../src/meshing/mesh-table.js';
import { paintOf } from './materials/paint.js';
import type { Rock } from './materials/rock.js';

/** Keeps one Babylon mesh for each of the mesh owner's handles. */
export function createChunkDisplay({ material, paintedMaterial }: Rock): MeshDisplay {
  const meshes = new Map<number, Mesh>();
  return {
    upload(handle, chunk) {
      const { origin, positions, normals, indices, materials } = chunk;
      const mesh = new Mesh('chunk', material.getScene());
      mesh.setEnabled(false);
      mesh.setVerticesData('position', positions);
      mesh.setVerticesData('normal', normals);
      mesh.setIndices(indices);
      if (materials) mesh.setVerticesData('paint', paintOf(chunk, materials), false, 4);
      mesh.material = materials ? paintedMaterial : material;
      mesh.isPickable = false;
      // A chunk's surface is often a thin slab, which its box bounds far better than its sphere.
      mesh.cullingStrategy = Mesh.CULLINGSTRATEGY_STANDARD;
      mesh.position.set(...origin);
      mesh.freezeWorldMatrix();
      meshes.set(handle, mesh);
    },
    show(handle) {
      meshes.get(handle)?.setEnabled(true);
    },
    release(handle) {
      meshes.get(handle)?.dispose();
      meshes.delete(handle);
    },
  };
}
