import { Vector3, Vector4 } from '@babylonjs/core/Maths/math.vector.js';
import { MeshHandle, Streaming } from '../../../components/chunks.js';
import { Meshes } from '../../../components/meshes.js';
import { Ground } from '../../../components/terrain.js';
import { defineResource, defineSystem, resource, store, type World } from '../../../src/ecs/index.js';
import type { PlantName } from '../../../src/life/flora.js';
import { COARSEST_PLANTED_LEVEL, scatterPlants, type Plant, type Soil } from '../../../src/life/scatter.js';
import { distanceToBox } from '../../../src/math/box.js';
import { clamp, distance, dot, type ReadonlyVec3 } from '../../../src/math/vector.js';
import { Stage } from '../stage.js';
import type { Crowd } from './crowd.js';
import { createCrowd, createHalos } from './materials.js';
import { haloOf, plantModel } from './plant-shapes.js';

/** Metres that the eye may move before the plants in reach are listed again. */
const SLACK = 4;
/** The cosine of the angle that it may turn, likewise. All of the half in front is listed, so no edge shows. */
const TURNING_SLACK = 0.97;
const AHEAD = new Vector3(0, 0, -1);
/** Chunks planted in one frame, unless it takes no time. */
const CHUNKS_PER_FRAME = 8;

export const Garden = defineResource({
  name: 'garden',
  saved: false,
  create: () => ({
    /** The plants of the chunks in reach, by mesh handle. */
    beds: new Map<number, Plant[]>(),
    crowds: new Map<PlantName | 'halos', { crowd: Crowd; habit: Vector4 }>(),
    /** Where the eye was, which way it looked and how far it saw, when the crowds were filled. */
    listed: { eye: [0, 0, 0] as ReadonlyVec3, gaze: [0, 0, 0] as ReadonlyVec3, viewDistance: 0 },
  }),
});

/** Metres to which small and tall plants are drawn, and the share of them that is. Both fall with the quality. */
function lushnessOf(world: World) {
  const { viewDistance, detailDistance } = resource(world, Streaming);
  const reach = Math.min(1.5 * detailDistance, 0.3 * viewDistance, 64);
  return { reach, tallReach: 1.9 * reach, share: clamp(viewDistance / 360, 0.4, 1) };
}

/** Keeps a bed for each mesh on show within reach. True if any came or went. */
function tendBeds(world: World, soil: Soil, eye: ReadonlyVec3): boolean {
  const { beds } = resource(world, Garden);
  const { handle } = store(world, MeshHandle);
  const reach = lushnessOf(world).tallReach + 2 * SLACK;
  const wanted = new Set<number>();
  for (const { isShown, level, box, entity } of resource(world, Streaming).chunks) {
    if (isShown && level <= COARSEST_PLANTED_LEVEL && distanceToBox(eye, box) < reach) wanted.add(handle[entity!]);
  }
  let planted = 0;
  for (const each of wanted) {
    const mesh = beds.has(each) ? undefined : resource(world, Meshes).get(each);
    if (!mesh) continue;
    // Until all are planted the old ones stay on show, so that none blinks when its chunk changes level.
    if (planted++ === CHUNKS_PER_FRAME && world.frame.seconds > 0) return false;
    beds.set(each, scatterPlants(mesh, soil));
  }
  const before = beds.size;
  for (const each of beds.keys()) if (!wanted.has(each)) beds.delete(each);
  return planted > 0 || beds.size < before;
}

function crowdOf(world: World, name: PlantName | 'halos'): Crowd {
  const { crowds } = resource(world, Garden);
  const known = crowds.get(name);
  if (known) return known.crowd;
  const { water } = resource(world, Stage);
  const model = name === 'halos' ? undefined : plantModel(name);
  const habit = new Vector4(model?.sway, 0, 0, 0);
  const crowd = model
    ? createCrowd(water, 'plant', name, model.shape, habit)
    : createHalos(water, 'plant halos', habit);
  crowds.set(name, { crowd, habit });
  return crowd;
}

function fillCrowds(world: World, eye: ReadonlyVec3, gaze: ReadonlyVec3): void {
  const { beds, crowds } = resource(world, Garden);
  const { reach, tallReach, share } = lushnessOf(world);
  for (const bed of beds.values()) {
    for (const { name, root, up, size, colour, isTall, turn, rank } of bed) {
      const x = root[0] - eye[0];
      const y = root[1] - eye[1];
      const z = root[2] - eye[2];
      if (rank > share || x * gaze[0] + y * gaze[1] + z * gaze[2] < -size - SLACK) continue;
      if (Math.sqrt(x * x + y * y + z * z) > (isTall ? tallReach : reach) + SLACK) continue;
      crowdOf(world, name).place(x, y, z, size).aim(up[0], up[1], up[2], turn).tint(colour, +isTall);
      const halo = haloOf(name);
      if (!halo) continue;
      const stalk = (0.7 * size) / Math.hypot(...up);
      const halos = crowdOf(world, 'halos').place(x + up[0] * stalk, y + up[1] * stalk, z + up[2] * stalk, halo * size);
      halos.aim(0, 0, 0, turn).tint(colour, 0.55);
    }
  }
  for (const [name, { crowd, habit }] of crowds) {
    habit.set(name === 'halos' ? tallReach : habit.x, reach, tallReach, 0);
    crowd.show(eye);
  }
}

/** Draws what grows on the rock near the eye, with one mesh for each kind. */
export const showPlants = defineSystem({
  name: 'showPlants',
  phase: 'view',
  run(world) {
    const { terrain, log } = resource(world, Ground);
    const plants = terrain.recipe.life?.plants ?? 'none';
    if (plants === 'none') return;
    const garden = resource(world, Garden);
    const { viewDistance } = resource(world, Streaming);
    const { camera } = resource(world, Stage);
    const [eye, gaze] = [camera.position.asArray(), camera.getDirection(AHEAD).asArray()];
    const hasChanged = tendBeds(world, { seed: terrain.seed, seaLevel: terrain.seaLevel, plants, log }, eye);
    const { listed } = garden;
    const isSameView = distance(eye, listed.eye) < SLACK && dot(gaze, listed.gaze) > TURNING_SLACK;
    if (!hasChanged && isSameView && viewDistance === listed.viewDistance) return;
    garden.listed = { eye, gaze, viewDistance };
    fillCrowds(world, eye, gaze);
  },
});
