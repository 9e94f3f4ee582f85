import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { LiquidMeshes } from '../../components/liquids.js';
import { defineResource, defineSystem, resource, type World } from '../../src/ecs/index.js';
import type { LiquidMesh } from '../../src/liquid/mesh/build-liquid.js';
import { Stage } from './stage.js';

/** Babylon's meshes for each handle in `LiquidMeshes`. */
const Uploaded = defineResource({ name: 'uploadedLiquids', saved: false, create: () => new Map<number, Mesh[]>() });

function upload(world: World, { liquid, origin, positions, normals, traits, indices }: LiquidMesh): Mesh {
  const { scene, liquids } = resource(world, Stage);
  const mesh = new Mesh('liquid', scene);
  mesh.setVerticesData('position', positions);
  mesh.setVerticesData('normal', normals);
  mesh.setVerticesData('traits', traits, false, 3);
  mesh.setIndices(indices);
  mesh.material = liquids.get(liquid)!;
  mesh.isPickable = false;
  mesh.position.set(...origin);
  mesh.freezeWorldMatrix();
  return mesh;
}

/** Keeps the scene's liquid in step with the mesher's. */
export const showLiquids = defineSystem({
  name: 'showLiquids',
  phase: 'view',
  after: ['meshLiquids'],
  run(world) {
    const wanted = resource(world, LiquidMeshes);
    const uploaded = resource(world, Uploaded);
    for (const [handle, meshes] of wanted) {
      if (!uploaded.has(handle))
        uploaded.set(
          handle,
          meshes.map((mesh) => upload(world, mesh)),
        );
    }
    for (const [handle, meshes] of uploaded) {
      if (wanted.has(handle)) continue;
      for (const mesh of meshes) mesh.dispose();
      uploaded.delete(handle);
    }
  },
});
