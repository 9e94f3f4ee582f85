import { Material } from '@babylonjs/core/Materials/material.js';
import { Geometry } from '@babylonjs/core/Meshes/geometry.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { DrawnMesh } from '../../../src/meshing/mesh.js';

/** The side of the terrain's triangles that faces out of the rock. A left-handed scene sees them in a mirror. */
export const outwardSide = (scene: Scene): number =>
  scene.useRightHandedSystem ? Material.CounterClockWiseSideOrientation : Material.ClockWiseSideOrientation;

/** A mesh for one of the rock's materials. It starts disabled. */
export function createRockMesh(name: string, drawn: DrawnMesh, rock: { material: Material }): Mesh {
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
