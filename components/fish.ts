import * as z from 'zod/mini';
import { defineResource, resource, type World } from '../src/ecs/index.js';
import { checksumOf, countOf, FISH_STRIDE, type Habitat, type Shoal } from '../src/life/shoal.js';
import { SPECIES_NAMES } from '../src/life/species.js';
import { heightOf } from '../src/liquid/column.js';
import { layersAround, overlap } from '../src/liquid/queries.js';
import { flag, oneOf, position } from '../src/validation/fields.js';
import { parse } from '../src/validation/parse.js';
import { Liquids } from './liquids.js';
import { Ground } from './terrain.js';

const isFish = (value: unknown): boolean =>
  value instanceof Float32Array && value.length % FISH_STRIDE === 0 && value.every(Number.isFinite);

const shoalsSchema = z.array(
  z.object({
    species: oneOf(SPECIES_NAMES),
    home: position,
    isWild: flag,
    since: z.number(),
    quirk: z.uint32(),
    fish: z.custom<Float32Array>(isFish, { error: `${FISH_STRIDE} finite numbers for each fish` }),
  }),
);

/** Every shoal, oldest first. Fish are packed in their shoal, because an entity each would make hashing them slow. */
export const Shoals = defineResource<Shoal[]>({
  name: 'shoals',
  ambient: true,
  create: () => [],
  saved: {
    save: (shoals) => shoals,
    digest: (shoals) =>
      shoals.map((each) => [each.species, each.home, each.isWild, each.since, each.quirk, checksumOf(each)]),
    load: (data) => parse('shoals', shoalsSchema, data),
  },
});

/** How many shoals have ever been added. Unlike swimming, adding one is a change worth saving. */
export const AddedShoals = defineResource({ name: 'addedShoals', create: () => ({ count: 0 }) });

/** Metres that fish keep from the surface and from other liquids, whose cells may stop half a metre short of rock. */
const CLEARANCE = 0.6;

export function habitatOf(world: World): Habitat {
  const [ground, liquids] = [resource(world, Ground), resource(world, Liquids)];
  return {
    ground,
    ceiling: (ground.terrain.seaLevel ?? Infinity) - CLEARANCE,
    isDisplaced: (x, y, z) =>
      layersAround(liquids, x, z).some((layer) => overlap(layer, heightOf(y - CLEARANCE), heightOf(y + CLEARANCE)) > 0),
  };
}

export const countFish = (world: World): number =>
  resource(world, Shoals).reduce((sum, shoal) => sum + countOf(shoal), 0);
