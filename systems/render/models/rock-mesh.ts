import { Geometry } from '@babylonjs/core/Meshes/geometry.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { DrawnMesh } from '../../../src/meshing/mesh.js';
import type { Rock } from '../materials/rock.js';

/** A mesh for one of the rock's materials. It starts disabled. */
export function createRockMesh(name: string, drawn: DrawnMesh, rock: Rock): Mesh {
  const { positions, normals, creases, indices, materials } = drawn;
  const scene = rock.material.getScene();
  // Filled before it has a mesh, which Babylon would otherwise rebuild after each buffer.
  const geometry = new Geometry(name, scene);
  geometry.setVerticesData('position', positions);
  geometry.setVerticesData('normal', normals);
  geometry.setVerticesData('crease', creases, false, 1);
  if (materials) geometry.setVerticesData('material', materials, false, 1);
  geometry.setIndices(indices);

  const mesh = new Mesh(name, scene);
  mesh.setEnabled(false);
  geometry.applyToMesh(mesh);
  mesh.isPickable = false;
  return mesh;
}
