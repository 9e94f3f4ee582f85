import { Geometry } from '@babylonjs/core/Meshes/geometry.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { LiquidMeshes, Liquids } from '../../../components/liquid.js';
import { hasSpareTime, type BudgetedTask } from '../../../src/ecs/frame-budget.js';
import { defineResource, defineSystem, resource, type World } from '../../../src/ecs/index.js';
import type { LiquidMesh } from '../../../src/liquid/mesh/build-liquid.js';
import { cullMesh, unlimitedSight } from '../../render/cull-mesh.js';
import { Stage } from '../../render/stage.js';
import { createLiquidMaterial } from './materials.js';

/** Babylon's meshes for each handle in `LiquidMeshes`. */
const Uploaded = defineResource({
  name: 'uploadedLiquids',
  saved: false,
  create: () => new Map<number, Mesh[]>(),
});

export const LiquidSight = defineResource({ name: 'hadal:liquidSight', saved: false, create: unlimitedSight });

/** By the name of the liquid. */
const LiquidMaterials = defineResource({
  name: 'liquidMaterials',
  saved: false,
  create(world) {
    const kinds = resource(world, Liquids).fluids.map(({ kind }) => kind!);
    return new Map(kinds.map((kind) => [kind.name, createLiquidMaterial(resource(world, Stage).water, kind)]));
  },
});

function upload(world: World, source: LiquidMesh): Mesh {
  const { liquid, origin, positions, normals, traits, covers, drawn } = source;
  const { scene } = resource(world, Stage);
  // Filled before it has a mesh, which Babylon would otherwise rebuild after each buffer.
  const geometry = new Geometry('liquid', scene);
  geometry.setVerticesData('position', positions);
  geometry.setVerticesData('normal', normals);
  geometry.setVerticesData('traits', traits, false, 3);
  geometry.setVerticesData('cover', covers, false, 1);
  geometry.setIndices(drawn);
  const mesh = new Mesh('liquid', scene);
  geometry.applyToMesh(mesh);
  mesh.material = resource(world, LiquidMaterials).get(liquid)!;
  mesh.isPickable = false;
  mesh.position.set(...origin);
  mesh.freezeWorldMatrix();
  cullMesh(mesh, { positions, indices: drawn }, resource(world, LiquidSight));
  return mesh;
}

/** All at once, so that a tile's new meshes come in the frame that its old ones go. */
function replaceMeshes(world: World): void {
  const wanted = resource(world, LiquidMeshes);
  const uploaded = resource(world, Uploaded);
  for (const [handle, meshes] of wanted) {
    if (uploaded.has(handle)) continue;
    const shown = meshes.filter(({ drawn }) => drawn.length > 0).map((source) => upload(world, source));
    uploaded.set(handle, shown);
  }
  for (const [handle, shown] of uploaded) {
    if (wanted.has(handle)) continue;
    for (const mesh of shown) mesh.dispose();
    uploaded.delete(handle);
  }
}

const uploading: BudgetedTask = { share: 0.04 };

/** Keeps the scene's liquid in step with the mesher's. */
export const showLiquids = defineSystem({
  name: 'showLiquids',
  phase: 'view',
  after: ['meshLiquids'],
  run(world) {
    const wanted = resource(world, LiquidMeshes);
    const uploaded = resource(world, Uploaded);
    const isInStep = wanted.size === uploaded.size && [...wanted.keys()].every((handle) => uploaded.has(handle));
    if (!isInStep && hasSpareTime(world, uploading)) replaceMeshes(world);
  },
});
