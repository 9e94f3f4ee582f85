import { Vector4 } from '@babylonjs/core/Maths/math.vector.js';
import { defineResource, defineSystem, resource, TICK_SECONDS, type World } from '../../../src/ecs/index.js';
import { colourNumber } from '../../../src/life/fields.js';
import { FISH_STRIDE, VELOCITY, type Shoal } from '../../../src/life/shoal.js';
import type { Species } from '../../../src/life/species.js';
import { distance, smoothstep, subtract, type ReadonlyVec3 } from '../../../src/math/vector.js';
import { TIME_PERIOD } from '../../render/materials/water.js';
import { focusOf } from '../../render/pose.js';
import { Sight } from '../../render/sight.js';
import { Stage } from '../../render/stage.js';
import { AllSpecies, Shoals } from '../components.js';
import { WILD_DISTANCE } from '../stock-fish.js';
import { BODIES } from './fish-shapes.js';
import { Levels } from './levels.js';
import { createHalos } from './materials.js';
import type { Shape } from './shape.js';

/** A shoal grows into sight over these ticks, and shrinks out of it over these metres. */
const ARRIVAL_TICKS = 80;
const LEAVING_METRES = 14;
/** Spreads sizes and strokes evenly over a shoal. */
const GOLDEN_RATIO = 0.618034;

const FishBatches = defineResource({
  name: 'fishBatches',
  saved: false,
  create: (world) => ({
    bySpecies: new Map<string, Levels>(),
    halos: createHalos(resource(world, Stage).water, 'fish halos', new Vector4(WILD_DISTANCE, 0, 0, 0)),
  }),
});

/** Builds every species' mesh at the first call, since building one when it is met would drop a frame. */
function levelsOf(world: World, wanted: Species): Levels {
  const { bySpecies } = resource(world, FishBatches);
  for (const { name, look } of bySpecies.size === 0 ? resource(world, AllSpecies).values() : []) {
    const { build, coarseBelow } = BODIES[look.body];
    const params = new Vector4(Math.round(look.beat * TIME_PERIOD), +(look.body === 'jelly'), look.bars, 0);
    const model = { build: (shape: Shape) => build(shape, look), coarseBelow };
    bySpecies.set(name, new Levels(resource(world, Stage).water, look.body, name, model, params));
  }
  return bySpecies.get(wanted.name)!;
}

function listShoal(world: World, shoal: Shoal, focus: ReadonlyVec3, sight: Sight): void {
  const { fish, home, since, quirk } = shoal;
  const species = resource(world, AllSpecies).get(shoal.species);
  const { alpha } = world.frame;
  const presence =
    smoothstep((world.tick + alpha - since) / ARRIVAL_TICKS) *
    smoothstep((WILD_DISTANCE - distance(home, focus)) / LEAVING_METRES);
  if (!species || presence === 0) return;
  const [levels, { halos }] = [levelsOf(world, species), resource(world, FishBatches)];
  const { cruise, look } = species;
  const { length, glow, belly, tints, body } = look;
  const tint = tints && colourNumber(tints[quirk % tints.length]);
  const shine = tint ?? colourNumber(belly);
  const [homeX, homeY, homeZ] = subtract(home, sight.eye);
  // A tick moves a fish by its new velocity, so going back along that finds it between ticks.
  const lag = (1 - alpha) * TICK_SECONDS;
  const lift = body === 'jelly' ? 2 * cruise : 0;

  for (let at = 0; at < fish.length; at += FISH_STRIDE) {
    const vx = fish[at + VELOCITY];
    const vy = fish[at + VELOCITY + 1];
    const vz = fish[at + VELOCITY + 2];
    const x = homeX + fish[at] - vx * lag;
    const y = homeY + fish[at + 1] - vy * lag;
    const z = homeZ + fish[at + 2] - vz * lag;
    const trait = (at * GOLDEN_RATIO) % 1;
    const size = length * presence * (0.8 + 0.4 * trait);
    const range = sight.rangeTo(x, y, z, size + 0.5);
    if (range === Infinity) continue;
    const batch = levels.at((size * sight.sharpness) / range);
    const effort = Math.min(2, 0.4 + (0.6 * Math.sqrt(vx * vx + vy * vy + vz * vz)) / cruise);
    batch.place(x, y, z, size).aim(vx, 0.7 * vy + lift, vz, 5 * trait);
    batch.tint(tint ?? 0xffffff, effort);
    if (!glow) continue;
    halos.place(x, y + lift * size * 0.4, z, 0.5 + 0.6 * size).aim(0, 0, 0, trait);
    halos.tint(shine, 0.4 * presence);
  }
}

/** Draws the fish that are in sight, with a fine mesh and a coarse one for each species. */
export const showFish = defineSystem({
  name: 'showFish',
  phase: 'view',
  run(world) {
    const [{ position }, sight] = [focusOf(world), new Sight(world)];
    for (const shoal of resource(world, Shoals)) listShoal(world, shoal, position, sight);
    const { bySpecies, halos } = resource(world, FishBatches);
    for (const batch of [...bySpecies.values(), halos]) batch.show(sight.eye);
  },
});
