import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { LiquidMeshes } from '../../../components/liquid.js';
import { positionOf } from '../../../components/pose.js';
import { hasSpareTime, type BudgetedTask } from '../../../src/ecs/frame-budget.js';
import { defineResource, defineSystem, resource, type World } from '../../../src/ecs/index.js';
import type { LiquidMesh } from '../../../src/liquid/mesh/build-liquid.js';
import { distance, perAxis } from '../../../src/math/vector.js';
import { Stage } from '../../render/stage.js';
import { presences } from './materials.js';

/** Babylon's meshes for each handle in `LiquidMeshes`. */
const Uploaded = defineResource({
  name: 'uploadedLiquids',
  saved: false,
  create: () => new Map<number, { place: string; mesh: Mesh }[]>(),
});

/** Natural pools appear 112 m from the submarine, and fade in. Nearer than this, liquid is poured, and shows at once. */
const FADING_DISTANCE = 64;
const FADE_SECONDS = 1.5;

/** How far the liquid of each place has faded in. It outlasts a mesh, so that remeshing does not start it again. */
const Arrivals = defineResource({ name: 'liquidArrivals', saved: false, create: () => new Map<string, number>() });

const placeOf = ({ liquid, origin }: LiquidMesh) => `${liquid} ${origin[0]} ${origin[2]}`;

/** Forgets the places that have no liquid now, and notes the new ones. */
function noteArrivals(world: World): void {
  const arrivals = resource(world, Arrivals);
  const meshes = [...resource(world, LiquidMeshes).values()].flat();
  const places = new Map(meshes.map((mesh) => [placeOf(mesh), mesh]));
  for (const place of arrivals.keys()) if (!places.has(place)) arrivals.delete(place);
  for (const [place, { origin, positions }] of places) {
    if (arrivals.has(place)) continue;
    const vertex = perAxis((axis) => origin[axis] + positions[axis]);
    arrivals.set(place, distance(vertex, positionOf(world)) > FADING_DISTANCE ? 0 : 1);
  }
}

/** A frame that takes no time shows everything whole. */
function fadeIn(world: World): void {
  const arrivals = resource(world, Arrivals);
  const step = world.frame.seconds / FADE_SECONDS || 1;
  const fading = [...arrivals].filter(([, presence]) => presence < 1);
  if (fading.length === 0) return;
  for (const [place, presence] of fading) arrivals.set(place, Math.min(1, presence + step));
  for (const shown of resource(world, Uploaded).values())
    for (const { place, mesh } of shown) presences.set(mesh, arrivals.get(place)!);
}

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

/** All at once, so that a tile's new meshes come in the frame that its old ones go. */
function replaceMeshes(world: World): void {
  const wanted = resource(world, LiquidMeshes);
  const uploaded = resource(world, Uploaded);
  for (const [handle, meshes] of wanted) {
    if (uploaded.has(handle)) continue;
    const shown = meshes.map((source) => ({ place: placeOf(source), mesh: upload(world, source) }));
    uploaded.set(handle, shown);
  }
  for (const [handle, shown] of uploaded) {
    if (wanted.has(handle)) continue;
    for (const { mesh } of shown) mesh.dispose();
    uploaded.delete(handle);
  }
  noteArrivals(world);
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
