import { Liquids } from '../../../components/liquid.js';
import { Meshes, MeshHandle, Streaming } from '../../../components/streaming.js';
import { Ground } from '../../../components/terrain.js';
import type { SteppedTask } from '../../../src/ecs/frame-budget.js';
import { defineResource, isDeclared, resource, store, type World } from '../../../src/ecs/index.js';
import { COARSEST_PLANTED_LEVEL, scatterPlants, type Plant } from '../../../src/life/scatter.js';
import { isSmothered } from '../../../src/life/smothering.js';
import { distanceToBox, grow, type Box } from '../../../src/math/box.js';
import { clamp } from '../../../src/math/vector.js';
import { eyeOf } from '../../render/camera.js';
import { PlantKinds } from './plant-kinds.js';

/** Metres beyond their reach at which chunks are planted, so that they are ready in time. */
const SLACK = 8;
/** Seconds between looks at liquid that keeps moving. */
const LIQUID_PERIOD = 0.5;
const PLANTS_PER_PAUSE = 100;

/** The plants of one chunk. */
export interface Bed {
  readonly box: Box;
  readonly plants: readonly Plant[];
  /** For each plant: 1 if no liquid smothers it, and the share of its size that is drawn, which follows that. */
  readonly isAlive: Uint8Array;
  readonly growth: Float32Array;
  /** Metres from a root that any of them can reach. */
  readonly reach: number;
  /** The revisions of the tiles of liquid around it, and `frame.elapsed`, when they were last looked at. */
  stamp: string;
  checkedAt: number;
}

/** The beds of the chunks in reach, by mesh handle. */
export const Beds = defineResource({ name: 'hadal:beds', saved: false, create: () => new Map<number, Bed>() });

/** Metres to which small and tall plants are drawn, and the share of them that is. Both fall with the quality. */
export function plantRangeOf(world: World) {
  const { viewDistance, detailDistance } = resource(world, Streaming);
  const reach = Math.min(1.5 * detailDistance, 0.3 * viewDistance, 64);
  return { reach, tallReach: 1.9 * reach, share: clamp(viewDistance / 360, 0.4, 1) };
}

function* checkLiquid(world: World, bed: Bed): Generator<void, void> {
  const { seconds, elapsed } = world.frame;
  const isDue = seconds === 0 || elapsed - bed.checkedAt >= LIQUID_PERIOD;
  if (!isDue || bed.plants.length === 0 || !isDeclared(world, Liquids)) return;
  const field = resource(world, Liquids);
  const stamp = field
    .tilesIn(grow(bed.box, 1))
    .map(({ x, z, revision }) => [x, z, revision])
    .join();
  if (stamp !== bed.stamp) {
    for (const [n, plant] of bed.plants.entries()) {
      if (n % PLANTS_PER_PAUSE === 0) yield;
      bed.isAlive[n] = Number(!isSmothered(field, plant));
    }
  }
  Object.assign(bed, { stamp, checkedAt: elapsed });
}

function createBed(box: Box, plants: readonly Plant[]): Bed {
  const [isAlive, growth] = [new Uint8Array(plants.length).fill(1), new Float32Array(plants.length)];
  const reach = plants.reduce((most, { size }) => Math.max(most, size), 0);
  return { box, plants, isAlive, growth, reach, stamp: '', checkedAt: -Infinity };
}

/** Plants each mesh that is shown within reach. The old beds stay until all the new are ready, so that none blinks. */
export const growPlants: SteppedTask = {
  share: 0.04,
  *begin(world) {
    const { terrain, log } = resource(world, Ground);
    const { added } = resource(world, PlantKinds);
    const soil = {
      seed: terrain.seed,
      seaLevel: terrain.seaLevel,
      plants: terrain.recipe.life?.plants ?? 'none',
      added,
      log,
    };
    if (soil.plants === 'none' && added.length === 0) return;

    const [eye, reach] = [eyeOf(world), plantRangeOf(world).tallReach + SLACK];
    const [{ handle }, meshes, beds] = [store(world, MeshHandle), resource(world, Meshes), resource(world, Beds)];
    const wanted = [];
    for (const { isShown, level, box, entity } of resource(world, Streaming).chunks) {
      const isPlanted = isShown && level <= COARSEST_PLANTED_LEVEL && distanceToBox(eye, box) < reach;
      const mesh = isPlanted && meshes.get(handle[entity!]);
      if (mesh) wanted.push({ id: handle[entity!], box, mesh });
    }
    const next = new Map<number, Bed>();
    for (const { id, box, mesh } of wanted) {
      const bed = beds.get(id) ?? createBed(box, yield* scatterPlants(mesh, soil));
      yield* checkLiquid(world, bed);
      if (!beds.has(id)) bed.growth.set(bed.isAlive);
      next.set(id, bed);
    }
    beds.clear();
    next.forEach((bed, id) => beds.set(id, bed));
  },
};
