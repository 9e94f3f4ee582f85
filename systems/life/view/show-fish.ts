import { Vector4 } from '@babylonjs/core/Maths/math.vector.js';
import { defineResource, defineSystem, resource, TICK_SECONDS, type World } from '../../../src/ecs/index.js';
import { FISH_STRIDE, VELOCITY, type Shoal } from '../../../src/life/shoal.js';
import { SPECIES, SPECIES_NAMES, type SpeciesName } from '../../../src/life/species.js';
import { distance, smoothstep, subtract, type ReadonlyVec3 } from '../../../src/math/vector.js';
import { TIME_PERIOD } from '../../render/materials/water.js';
import { focusOf } from '../../render/pose.js';
import { Stage } from '../../render/stage.js';
import { Shoals } from '../components.js';
import { WILD_DISTANCE } from '../stock-fish.js';
import { FISH_LOOKS, fishShape } from './fish-shapes.js';
import type { Batch } from '../../render/models/batch.js';
import { createBatch, createHalos } from './materials.js';

/** A shoal grows into sight over these ticks, and shrinks out of it over these metres. */
const ARRIVAL_TICKS = 80;
const LEAVING_METRES = 14;
/** Spreads sizes and strokes evenly over a shoal. */
const GOLDEN_RATIO = 0.618034;

const FishBatches = defineResource({
  name: 'fishBatches',
  saved: false,
  create: (world) => ({
    bySpecies: new Map<SpeciesName, Batch>(),
    halos: createHalos(resource(world, Stage).water, 'fish halos', new Vector4(WILD_DISTANCE, 0, 0, 0)),
  }),
});

/** Builds every species' mesh at the first call, since building one when it is met would drop a frame. */
function batchOf(world: World, wanted: SpeciesName): Batch {
  const { bySpecies } = resource(world, FishBatches);
  for (const species of bySpecies.size === 0 ? SPECIES_NAMES : []) {
    const { beat, bars = 0 } = FISH_LOOKS[species];
    const kind = species === 'jellyfish' ? 'jelly' : 'fish';
    const params = new Vector4(Math.round(beat * TIME_PERIOD), +(kind === 'jelly'), bars, 0);
    bySpecies.set(species, createBatch(resource(world, Stage).water, kind, species, fishShape(species), params));
  }
  return bySpecies.get(wanted)!;
}

function listShoal(world: World, { species, fish, home, since, quirk }: Shoal, anchor: ReadonlyVec3): void {
  const { alpha } = world.frame;
  const presence =
    smoothstep((world.tick + alpha - since) / ARRIVAL_TICKS) *
    smoothstep((WILD_DISTANCE - distance(home, anchor)) / LEAVING_METRES);
  if (presence === 0) return;
  const [batch, { halos }] = [batchOf(world, species), resource(world, FishBatches)];
  const [{ length, glow, belly, tints }, { cruise }] = [FISH_LOOKS[species], SPECIES[species]];
  const tint = tints?.[quirk % tints.length];
  const [homeX, homeY, homeZ] = subtract(home, anchor);
  // A tick moves a fish by its new velocity, so going back along that finds it between ticks.
  const lag = (1 - alpha) * TICK_SECONDS;
  const lift = species === 'jellyfish' ? 2 * cruise : 0;

  for (let at = 0; at < fish.length; at += FISH_STRIDE) {
    const vx = fish[at + VELOCITY];
    const vy = fish[at + VELOCITY + 1];
    const vz = fish[at + VELOCITY + 2];
    const x = homeX + fish[at] - vx * lag;
    const y = homeY + fish[at + 1] - vy * lag;
    const z = homeZ + fish[at + 2] - vz * lag;
    const trait = (at * GOLDEN_RATIO) % 1;
    const size = length * presence * (0.8 + 0.4 * trait);
    const effort = Math.min(2, 0.4 + (0.6 * Math.sqrt(vx * vx + vy * vy + vz * vz)) / cruise);
    batch.place(x, y, z, size).aim(vx, 0.7 * vy + lift, vz, 5 * trait);
    batch.tint(tint ?? 0xffffff, effort);
    if (!glow) continue;
    halos.place(x, y + lift * size * 0.4, z, 0.5 + 0.6 * size).aim(0, 0, 0, trait);
    halos.tint(tint ?? belly, 0.4 * presence);
  }
}

/** Draws the fish, with one mesh for each species. */
export const showFish = defineSystem({
  name: 'showFish',
  phase: 'view',
  run(world) {
    const { position } = focusOf(world);
    for (const shoal of resource(world, Shoals)) listShoal(world, shoal, position);
    const { bySpecies, halos } = resource(world, FishBatches);
    for (const batch of [...bySpecies.values(), halos]) batch.show(position);
  },
});
