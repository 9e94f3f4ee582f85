import { Vector3, Vector4 } from '@babylonjs/core/Maths/math.vector.js';
import { Meshes, MeshHandle, Streaming } from '../../../components/streaming.js';
import { Ground } from '../../../components/terrain.js';
import { finishTask, resumeTask, type SteppedTask } from '../../../src/ecs/frame-budget.js';
import { defineResource, defineSystem, resource, store, type World } from '../../../src/ecs/index.js';
import { PLANT_NAMES, type PlantName } from '../../../src/life/flora.js';
import { COARSEST_PLANTED_LEVEL, scatterPlants, type Plant, type Soil } from '../../../src/life/scatter.js';
import { distanceToBox } from '../../../src/math/box.js';
import { clamp, distance, dot, length, type ReadonlyVec3 } from '../../../src/math/vector.js';
import type { ChunkMesh } from '../../../src/meshing/mesh.js';
import { Stage } from '../../render/stage.js';
import type { Crowd } from './crowd.js';
import { createCrowd, createHalos } from './materials.js';
import { haloOf, plantModel } from './plant-shapes.js';

/** Metres that the eye may move before the plants in reach are listed again. */
const SLACK = 4;
/** The cosine of the angle that it may turn, likewise. All of the half in front is listed, so no edge shows. */
const TURNING_SLACK = 0.97;
const AHEAD = new Vector3(0, 0, -1);

const NOTHING_LISTED = { eye: [0, 0, 0] as ReadonlyVec3, gaze: [0, 0, 0] as ReadonlyVec3, viewDistance: 0 };

export const Garden = defineResource({
  name: 'garden',
  saved: false,
  create: () => ({
    /** The plants of the chunks in reach, by mesh handle. */
    beds: new Map<number, Plant[]>(),
    crowds: new Map<PlantName | 'halos', { crowd: Crowd; habit: Vector4 }>(),
    /** Where the eye was, which way it looked and how far it saw, when the crowds were filled. */
    listed: NOTHING_LISTED,
  }),
});

/** Metres to which small and tall plants are drawn, and the share of them that is. Both fall with the quality. */
function lushnessOf(world: World) {
  const { viewDistance, detailDistance } = resource(world, Streaming);
  const reach = Math.min(1.5 * detailDistance, 0.3 * viewDistance, 64);
  return { reach, tallReach: 1.9 * reach, share: clamp(viewDistance / 360, 0.4, 1) };
}

/** Keeps a bed for each mesh on show within reach. */
function* tendBeds(world: World, soil: Soil, eye: ReadonlyVec3): Generator<void, void> {
  const garden = resource(world, Garden);
  const { beds } = garden;
  const { handle } = store(world, MeshHandle);
  const reach = lushnessOf(world).tallReach + 2 * SLACK;
  const wanted = new Map<number, ChunkMesh | undefined>();
  const meshes = resource(world, Meshes);
  for (const { isShown, level, box, entity } of resource(world, Streaming).chunks) {
    if (isShown && level <= COARSEST_PLANTED_LEVEL && distanceToBox(eye, box) < reach)
      wanted.set(handle[entity!], meshes.get(handle[entity!]));
  }
  for (const [each, mesh] of wanted) {
    if (!mesh || beds.has(each)) continue;
    beds.set(each, yield* scatterPlants(mesh, soil));
    garden.listed = NOTHING_LISTED;
  }
  for (const each of beds.keys()) if (!wanted.has(each) && beds.delete(each)) garden.listed = NOTHING_LISTED;
}

function addCrowd(world: World, name: PlantName | 'halos'): void {
  const { water } = resource(world, Stage);
  const model = name === 'halos' ? undefined : plantModel(name);
  const habit = new Vector4(model?.sway, 0, 0, 0);
  const crowd = model
    ? createCrowd(water, 'plant', name, model.shape, habit)
    : createHalos(water, 'plant halos', habit);
  resource(world, Garden).crowds.set(name, { crowd, habit });
}

function listBed(world: World, bed: readonly Plant[], eye: ReadonlyVec3, gaze: ReadonlyVec3): void {
  const { crowds } = resource(world, Garden);
  const halos = crowds.get('halos')!.crowd;
  const { reach, tallReach, share } = lushnessOf(world);
  for (const { name, root, up, size, colour, isTall, turn, rank } of bed) {
    const x = root[0] - eye[0];
    const y = root[1] - eye[1];
    const z = root[2] - eye[2];
    if (rank > share || x * gaze[0] + y * gaze[1] + z * gaze[2] < -size - SLACK) continue;
    if (Math.sqrt(x * x + y * y + z * z) > (isTall ? tallReach : reach) + SLACK) continue;
    const { crowd } = crowds.get(name)!;
    crowd.place(x, y, z, size).aim(up[0], up[1], up[2], turn).tint(colour, +isTall);
    const halo = haloOf(name);
    if (!halo) continue;
    const stalk = (0.7 * size) / length(up);
    halos.place(x + up[0] * stalk, y + up[1] * stalk, z + up[2] * stalk, halo * size);
    halos.aim(0, 0, 0, turn).tint(colour, 0.55);
  }
}

/** The old plants stay on show until all the new ones are listed, so that none blinks when its chunk changes level. */
function* fillCrowds(world: World, eye: ReadonlyVec3, gaze: ReadonlyVec3): Generator<void, void> {
  const { beds, crowds } = resource(world, Garden);
  for (const { crowd } of crowds.values()) crowd.clear();
  for (const bed of beds.values()) {
    listBed(world, bed, eye, gaze);
    yield;
  }
  const { reach, tallReach } = lushnessOf(world);
  for (const [name, { crowd, habit }] of crowds) {
    habit.set(name === 'halos' ? tallReach : habit.x, reach, tallReach, 0);
    crowd.show(eye);
  }
}

const gardening: SteppedTask = {
  share: 0.04,
  *begin(world) {
    const { terrain, log } = resource(world, Ground);
    const plants = terrain.recipe.life?.plants ?? 'none';
    if (plants === 'none') return;
    const garden = resource(world, Garden);
    // All at the start, since modelling a kind when it first comes into view would drop a frame.
    if (garden.crowds.size === 0) for (const name of [...PLANT_NAMES, 'halos'] as const) addCrowd(world, name);
    const { camera } = resource(world, Stage);
    const soil = { seed: terrain.seed, seaLevel: terrain.seaLevel, plants, log };
    yield* tendBeds(world, soil, camera.position.asArray());
    const { viewDistance } = resource(world, Streaming);
    const [eye, gaze] = [camera.position.asArray(), camera.getDirection(AHEAD).asArray()];
    const { listed } = garden;
    const isSameView = distance(eye, listed.eye) < SLACK && dot(gaze, listed.gaze) > TURNING_SLACK;
    if (isSameView && viewDistance === listed.viewDistance) return;
    garden.listed = NOTHING_LISTED;
    yield* fillCrowds(world, eye, gaze);
    garden.listed = { eye, gaze, viewDistance };
  },
};

/** Draws what grows on the rock near the eye, with one mesh for each kind. A frame that takes no time shows it all. */
export const showPlants = defineSystem({
  name: 'showPlants',
  phase: 'view',
  run: (world) => (world.frame.seconds > 0 ? resumeTask : finishTask)(world, gardening),
});
