import { Vector4 } from '@babylonjs/core/Maths/math.vector.js';
import { Meshes, MeshHandle, Streaming } from '../../../components/streaming.js';
import { Ground } from '../../../components/terrain.js';
import { finishTask, resumeTask, type SteppedTask } from '../../../src/ecs/frame-budget.js';
import { defineResource, defineSystem, resource, store, type World } from '../../../src/ecs/index.js';
import { PLANT_NAMES, type PlantName } from '../../../src/life/flora.js';
import { COARSEST_PLANTED_LEVEL, scatterPlants, type Plant, type Soil } from '../../../src/life/scatter.js';
import { distanceToBox } from '../../../src/math/box.js';
import { clamp, distance, dot, length, type ReadonlyVec3 } from '../../../src/math/vector.js';
import type { ChunkMesh } from '../../../src/meshing/mesh.js';
import { eyeOf, gazeOf } from '../../render/camera.js';
import { Stage } from '../../render/stage.js';
import type { Batch } from '../../render/models/batch.js';
import { createBatch, createHalos } from './materials.js';
import { haloOf, plantModel } from './plant-shapes.js';

/** Metres that the eye may move before the plants in reach are listed again. */
const SLACK = 4;
/** The cosine of the angle that it may turn, likewise. All of the half in front is listed, so no edge shows. */
const TURNING_SLACK = 0.97;

const NOTHING_LISTED = { eye: [0, 0, 0] as ReadonlyVec3, gaze: [0, 0, 0] as ReadonlyVec3, viewDistance: 0 };

export const PlantCache = defineResource({
  name: 'plantCache',
  saved: false,
  create: () => ({
    /** The plants of the chunks in reach, by mesh handle. */
    byMesh: new Map<number, Plant[]>(),
    batches: new Map<PlantName | 'halos', { batch: Batch; params: Vector4 }>(),
    /** Where the eye was, which way it looked and how far it saw, when the batches were filled. */
    listed: NOTHING_LISTED,
  }),
});

/** Metres to which small and tall plants are drawn, and the share of them that is. Both fall with the quality. */
function plantRangeOf(world: World) {
  const { viewDistance, detailDistance } = resource(world, Streaming);
  const reach = Math.min(1.5 * detailDistance, 0.3 * viewDistance, 64);
  return { reach, tallReach: 1.9 * reach, share: clamp(viewDistance / 360, 0.4, 1) };
}

/** Scatters plants over each mesh shown within reach, and forgets those of the others. */
function* scatterNearby(world: World, soil: Soil, eye: ReadonlyVec3): Generator<void, void> {
  const cache = resource(world, PlantCache);
  const { byMesh } = cache;
  const { handle } = store(world, MeshHandle);
  const reach = plantRangeOf(world).tallReach + 2 * SLACK;
  const wanted = new Map<number, ChunkMesh | undefined>();
  const meshes = resource(world, Meshes);
  for (const { isShown, level, box, entity } of resource(world, Streaming).chunks) {
    if (isShown && level <= COARSEST_PLANTED_LEVEL && distanceToBox(eye, box) < reach)
      wanted.set(handle[entity!], meshes.get(handle[entity!]));
  }
  for (const [each, mesh] of wanted) {
    if (!mesh || byMesh.has(each)) continue;
    byMesh.set(each, yield* scatterPlants(mesh, soil));
    cache.listed = NOTHING_LISTED;
  }
  for (const each of byMesh.keys()) if (!wanted.has(each) && byMesh.delete(each)) cache.listed = NOTHING_LISTED;
}

function addBatch(world: World, name: PlantName | 'halos'): void {
  const { water } = resource(world, Stage);
  const model = name === 'halos' ? undefined : plantModel(name);
  const params = new Vector4(model?.sway, 0, 0, 0);
  const batch = model
    ? createBatch(water, 'plant', name, model.shape, params)
    : createHalos(water, 'plant halos', params);
  resource(world, PlantCache).batches.set(name, { batch, params });
}

function listPlants(world: World, plants: readonly Plant[], eye: ReadonlyVec3, gaze: ReadonlyVec3): void {
  const { batches } = resource(world, PlantCache);
  const halos = batches.get('halos')!.batch;
  const { reach, tallReach, share } = plantRangeOf(world);
  for (const { name, root, up, size, colour, isTall, turn, rank } of plants) {
    const x = root[0] - eye[0];
    const y = root[1] - eye[1];
    const z = root[2] - eye[2];
    if (rank > share || x * gaze[0] + y * gaze[1] + z * gaze[2] < -size - SLACK) continue;
    if (Math.sqrt(x * x + y * y + z * z) > (isTall ? tallReach : reach) + SLACK) continue;
    const { batch } = batches.get(name)!;
    batch.place(x, y, z, size).aim(up[0], up[1], up[2], turn).tint(colour, +isTall);
    const halo = haloOf(name);
    if (!halo) continue;
    const stalk = (0.7 * size) / length(up);
    halos.place(x + up[0] * stalk, y + up[1] * stalk, z + up[2] * stalk, halo * size);
    halos.aim(0, 0, 0, turn).tint(colour, 0.55);
  }
}

/** The old plants stay shown until all the new ones are listed, so that none blinks when its chunk changes level. */
function* fillBatches(world: World, eye: ReadonlyVec3, gaze: ReadonlyVec3): Generator<void, void> {
  const { byMesh, batches } = resource(world, PlantCache);
  for (const { batch } of batches.values()) batch.clear();
  for (const plants of byMesh.values()) {
    listPlants(world, plants, eye, gaze);
    yield;
  }
  const { reach, tallReach } = plantRangeOf(world);
  for (const [name, { batch, params }] of batches) {
    params.set(name === 'halos' ? tallReach : params.x, reach, tallReach, 0);
    batch.show(eye);
  }
}

const updatePlants: SteppedTask = {
  share: 0.04,
  *begin(world) {
    const { terrain, log } = resource(world, Ground);
    const plants = terrain.recipe.life?.plants ?? 'none';
    if (plants === 'none') return;
    const cache = resource(world, PlantCache);
    // All at the start, since modelling a kind when it first comes into view would drop a frame.
    if (cache.batches.size === 0) for (const name of [...PLANT_NAMES, 'halos'] as const) addBatch(world, name);
    const soil = { seed: terrain.seed, seaLevel: terrain.seaLevel, plants, log };
    yield* scatterNearby(world, soil, eyeOf(world));
    const { viewDistance } = resource(world, Streaming);
    const [eye, gaze] = [eyeOf(world), gazeOf(world)];
    const { listed } = cache;
    const isSameView = distance(eye, listed.eye) < SLACK && dot(gaze, listed.gaze) > TURNING_SLACK;
    if (isSameView && viewDistance === listed.viewDistance) return;
    cache.listed = NOTHING_LISTED;
    yield* fillBatches(world, eye, gaze);
    cache.listed = { eye, gaze, viewDistance };
  },
};

/** Draws what grows on the rock near the eye, with one mesh for each kind. A frame that takes no time shows it all. */
export const showPlants = defineSystem({
  name: 'showPlants',
  phase: 'view',
  run: (world) => (world.frame.seconds > 0 ? resumeTask : finishTask)(world, updatePlants),
});
