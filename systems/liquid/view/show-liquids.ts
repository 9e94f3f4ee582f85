import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { LiquidMeshes, Liquids } from '../../../components/liquid.js';
import { hasSpareTime, type BudgetedTask } from '../../../src/ecs/frame-budget.js';
import { defineResource, defineSystem, resource, type World } from '../../../src/ecs/index.js';
import type { LiquidMesh } from '../../../src/liquid/mesh/build-liquid.js';
import { distance, perAxis } from '../../../src/math/vector.js';
import { focusOf } from '../../render/pose.js';
import { Stage } from '../../render/stage.js';
import { createLiquidMaterial } from './materials.js';

/** Babylon's meshes for each handle in `LiquidMeshes`. */
const Uploaded = defineResource({
  name: 'uploadedLiquids',
  saved: false,
  create: () => new Map<number, Mesh[]>(),
});

/** Natural pools appear 112 m from a player, and fade in. Nearer than this, liquid is poured, and shows at once. */
const FADING_DISTANCE = 64;
const FADE_SECONDS = 1.5;

/** How far the liquid of each place has faded in. It outlasts a mesh, so that remeshing does not start it again. */
const Fades = defineResource({ name: 'liquidFades', saved: false, create: () => new Map<string, number>() });

const placeOf = ({ liquid, origin }: LiquidMesh) => `${liquid} ${origin[0]} ${origin[2]}`;

/** Forgets the places that have no liquid now, and notes the new ones. */
function updateFades(world: World): void {
  const fades = resource(world, Fades);
  const meshes = [...resource(world, LiquidMeshes).values()].flat();
  const places = new Map(meshes.map((mesh) => [placeOf(mesh), mesh]));
  for (const place of fades.keys()) if (!places.has(place)) fades.delete(place);
  for (const [place, { origin, positions }] of places) {
    if (fades.has(place)) continue;
    const vertex = perAxis((axis) => origin[axis] + positions[axis]);
    fades.set(place, distance(vertex, focusOf(world).position) > FADING_DISTANCE ? 0 : 1);
  }
}

/** A frame that takes no time ends every fade. */
function fadeIn(world: World): void {
  const fades = resource(world, Fades);
  const step = world.frame.seconds / FADE_SECONDS || 1;
  for (const [place, share] of fades) if (share < 1) fades.set(place, Math.min(1, share + step));
}

/** By the name of the liquid. Each mesh has its place as its `id`. */
const LiquidMaterials = defineResource({
  name: 'liquidMaterials',
  saved: false,
  create(world) {
    const opacityOf = ({ id }: AbstractMesh) => resource(world, Fades).get(id) ?? 1;
    const kinds = resource(world, Liquids).fluids.map(({ kind }) => kind!);
    return new Map(
      kinds.map((kind) => [kind.name, createLiquidMaterial(resource(world, Stage).water, kind, opacityOf)]),
    );
  },
});

function upload(world: World, source: LiquidMesh): Mesh {
  const { liquid, origin, positions, normals, traits, indices } = source;
  const mesh = new Mesh('liquid', resource(world, Stage).scene);
  mesh.id = placeOf(source);
  mesh.setVerticesData('position', positions);
  mesh.setVerticesData('normal', normals);
  mesh.setVerticesData('traits', traits, false, 3);
  mesh.setIndices(indices);
  mesh.material = resource(world, LiquidMaterials).get(liquid)!;
  mesh.isPickable = false;
  mesh.position.set(...origin);
  mesh.freezeWorldMatrix();
  return mesh;
}

/** All at once, so that a tile's new meshes come in the frame that its old ones go. */
function replaceMeshes(world: World): void {
  const wanted = resource(world, LiquidMeshes);
  const uploaded = resource(world, Uploaded);
  for (const [handle, meshes] of wanted) {
    if (uploaded.has(handle)) continue;
    const shown = meshes.map((source) => upload(world, source));
    uploaded.set(handle, shown);
  }
  for (const [handle, shown] of uploaded) {
    if (wanted.has(handle)) continue;
    for (const mesh of shown) mesh.dispose();
    uploaded.delete(handle);
  }
  updateFades(world);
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
    fadeIn(world);
  },
});
