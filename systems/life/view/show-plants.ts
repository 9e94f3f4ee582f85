import { Vector4 } from '@babylonjs/core/Maths/math.vector.js';
import { finishTask, resumeTask, type SteppedTask } from '../../../src/ecs/frame-budget.js';
import { defineResource, defineSystem, resource, type World } from '../../../src/ecs/index.js';
import { seededRandom } from '../../../src/math/random.js';
import { clamp, distance, length, perAxis, smoothstep } from '../../../src/math/vector.js';
import { Sight } from '../../render/sight.js';
import { Stage } from '../../render/stage.js';
import { Beds, growPlants, plantRangeOf, type Bed } from './grow-plants.js';
import { Levels } from './levels.js';
import { createHalos } from './materials.js';
import { PlantKinds } from './plant-kinds.js';
import type { Shape } from './shape.js';

/** Seconds in which a plant shrinks away from a liquid, or grows back. */
const WILTING_SECONDS = 1.5;
/** The radius of a ball that holds a swaying plant, about the middle of its stem, in heights. */
const BOUNDS = 1.1;

/**
 * With a GPU, plants are listed this far beyond the picture, in metres and radians, and the list serves until the
 * camera has gone that far. It is made afresh sooner, at this period in seconds, in the time that frames have to spare.
 */
const MARGIN = { metres: 3, angle: 0.2 };
const NO_MARGIN = { metres: 0, angle: 0 };
const LISTING_PERIOD = 0.08;

/** The sight that the list was made for, and the seconds since it was shown and since plants last wilted. */
const Listed = defineResource({
  name: 'hadal:listedPlants',
  saved: false,
  create: () => ({ sight: undefined as Sight | undefined, age: 0, unwilted: 0 }),
});

/** All are modelled together, since modelling a kind when it first comes into view would drop a frame. */
const PlantBatches = defineResource({
  name: 'hadal:plantBatches',
  saved: false,
  create(world) {
    const { water } = resource(world, Stage);
    const kinds = [...resource(world, PlantKinds).models].map(([name, model]) => {
      const { sway, halo, coarseBelow } = model;
      const build = (shape: Shape) => model.build(shape, seededRandom(0, name));
      const levels = new Levels(water, 'plant', name, { build, coarseBelow }, new Vector4(sway, 0, 0, 0));
      return [name, { levels, halo }] as const;
    });
    const haloParams = new Vector4();
    return { kinds: new Map(kinds), haloParams, halos: createHalos(water, 'plant halos', haloParams) };
  },
});

function wilt({ isAlive, growth }: Bed, seconds: number): void {
  const step = seconds / WILTING_SECONDS;
  for (let n = 0; n < growth.length; n++)
    if (growth[n] !== isAlive[n]) growth[n] = clamp(growth[n] + (isAlive[n] ? step : -step), 0, 1);
}

function listBed(world: World, { box, plants, growth, reach: overhang }: Bed, sight: Sight): void {
  const { eye, sharpness } = sight;
  const { metres, angle } = sight.isLean ? NO_MARGIN : MARGIN;
  const middle = perAxis((axis) => (box.min[axis] + box.max[axis]) / 2 - eye[axis]);
  if (
    sight.rangeTo(...middle, distance(box.min, box.max) / 2 + overhang + metres + angle * length(middle)) === Infinity
  )
    return;
  const { kinds, halos } = resource(world, PlantBatches);
  const { reach, tallReach, share } = plantRangeOf(world);
  for (let n = 0; n < plants.length; n++) {
    const { name, root, up, size: fullSize, colour, isTall, turn, rank } = plants[n];
    if (rank > share || growth[n] === 0) continue;
    const x = root[0] - eye[0];
    const y = root[1] - eye[1];
    const z = root[2] - eye[2];
    const away = Math.sqrt(x * x + y * y + z * z);
    if (away > (isTall ? tallReach : reach) + metres) continue;
    const size = fullSize * smoothstep(growth[n]);
    const stem = size / Math.sqrt(up[0] * up[0] + up[1] * up[1] + up[2] * up[2]);
    const range = sight.rangeTo(
      x + 0.5 * stem * up[0],
      y + 0.5 * stem * up[1],
      z + 0.5 * stem * up[2],
      BOUNDS * size + metres + angle * away,
    );
    if (range === Infinity) continue;
    const { levels, halo } = kinds.get(name)!;
    const batch = levels.at((size * sharpness) / range);
    batch.place(x, y, z, size).aim(up[0], up[1], up[2], turn).tint(colour, +isTall);
    if (!halo) continue;
    halos.place(x + 0.7 * stem * up[0], y + 0.7 * stem * up[1], z + 0.7 * stem * up[2], halo * size);
    halos.aim(0, 0, 0, turn).tint(colour, 0.55);
  }
}

/** The old list is drawn until the new one is whole. */
const listPlants: SteppedTask = {
  share: 0.04,
  *begin(world) {
    const [listed, sight] = [resource(world, Listed), new Sight(world)];
    const { kinds, halos, haloParams } = resource(world, PlantBatches);
    for (const { levels } of kinds.values()) levels.clear();
    halos.clear();
    const seconds = listed.unwilted;
    listed.unwilted = 0;
    const beds = [...resource(world, Beds).values()];
    for (const bed of beds) wilt(bed, seconds);
    for (const bed of beds) {
      listBed(world, bed, sight);
      yield;
    }
    const { reach, tallReach } = plantRangeOf(world);
    for (const { levels } of kinds.values()) {
      levels.params.set(levels.params.x, reach, tallReach, 0);
      levels.show(sight.eye);
    }
    haloParams.x = tallReach;
    halos.show(sight.eye);
    Object.assign(listed, { sight, age: 0 });
  },
};

/** Draws the plants in sight, with a fine mesh and a coarse one for each kind. A frame that takes no time shows it all. */
export const showPlants = defineSystem({
  name: 'showPlants',
  phase: 'view',
  run(world) {
    const { seconds } = world.frame;
    const listed = resource(world, Listed);
    if (seconds === 0) finishTask(world, growPlants);
    if (listed.sight || resource(world, Beds).size > 0) {
      const [sight, old] = [new Sight(world), listed.sight];
      listed.age += seconds;
      listed.unwilted += seconds || Infinity;
      const isStale =
        !old || old.isLean || distance(sight.eye, old.eye) > MARGIN.metres || sight.turnSince(old) > MARGIN.angle;
      if (isStale || seconds === 0) finishTask(world, listPlants);
      else if (listed.age > LISTING_PERIOD) resumeTask(world, listPlants);
    }
    if (seconds > 0) resumeTask(world, growPlants);
  },
});
