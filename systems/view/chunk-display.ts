import type { Material } from '@babylonjs/core/Materials/material.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { MeshDisplay } from '../../src/meshing/mesh-table.js';

/** Keeps one Babylon mesh for each of the mesh owner's handles, in the scene of `material`. */
export function createChunkDisplay(material: Material): MeshDisplay {
  const meshes = new Map<number, Mesh>();
  return {
    upload(handle, { origin, positions, normals, indices }) {
      const mesh = new Mesh('chunk', material.getScene());
      mesh.setEnabled(false);
      mesh.setVerticesData('position', positions);
      mesh.setVerticesData('normal', normals);
      mesh.setIndices(indices);
      mesh.material = material;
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
