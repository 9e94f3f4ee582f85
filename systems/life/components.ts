import * as z from 'zod/mini';
import { currentIn, Liquids } from '../../components/liquid.js';
import { pluginsOf } from '../../components/plugin.js';
import { positionOf } from '../../components/pose.js';
import { Ground } from '../../components/terrain.js';
import { Transform } from '../../components/transform.js';
import {
  defineComponent,
  defineResource,
  isDeclared,
  query,
  resource,
  store,
  valueOf,
  type World,
} from '../../src/ecs/index.js';
import { gather } from '../../src/ecs/plugins.js';
import { named } from '../../src/life/fields.js';
import { countOf, FISH_STRIDE, type Habitat, type Shoal as PackedShoal } from '../../src/life/shoal.js';
import { BUILT_IN_SPECIES, speciesSchema, type Species } from '../../src/life/species.js';
import { heightOf } from '../../src/liquid/column.js';
import type { LiquidField } from '../../src/liquid/field.js';
import { overlap } from '../../src/liquid/queries.js';
import { parse } from '../../src/validation/parse.js';

/** By name. Those of plugins are sorted, so that the order of the plugins has no say in which comes wild. */
export const AllSpecies = defineResource({
  name: 'hadal:species',
  saved: false,
  create(world): ReadonlyMap<string, Species> {
    const owners = [{ name: 'life', species: BUILT_IN_SPECIES }, ...pluginsOf(world)];
    const all = [...gather('species', owners, (plugin) => plugin.species).values()];
    const added = all.splice(BUILT_IN_SPECIES.length).sort((a, b) => (a.name < b.name ? -1 : 1));
    return new Map([...all, ...added].map((each) => [each.name, parse(`species "${each.name}"`, speciesSchema, each)]));
  },
});

/** Far beyond any fish's place, speed or acceleration. A ray of that length still ends soon. */
const MAX_FISH_NUMBER = 1e5;

const fishSchema = z.custom(
  (value) =>
    value instanceof Float32Array &&
    value.length % FISH_STRIDE === 0 &&
    value.every((part) => Math.abs(part) <= MAX_FISH_NUMBER),
  { error: `${FISH_STRIDE} numbers for each fish, of at most ${MAX_FISH_NUMBER}` },
);

/** Its `Transform` is its home. Its fish are packed, because an entity each would make them slow. */
export const Shoal = defineComponent({
  name: 'hadal:shoal',
  ambient: true,
  fields: {
    species: valueOf<string>(named),
    isWild: 'u8',
    since: 'f64',
    quirk: 'u32',
    fish: valueOf<Float32Array>(fishSchema),
  },
  requires: [Transform],
});

/** A shoal's entity as the kernels take it. */
export type Shoal = PackedShoal;

export function shoalOf(world: World, entity: number): Shoal {
  const { species, isWild, since, quirk, fish } = store(world, Shoal);
  return {
    species: species[entity]!,
    home: positionOf(world, entity),
    isWild: isWild[entity] === 1,
    since: since[entity],
    quirk: quirk[entity],
    fish: fish[entity]!,
  };
}

export const listShoals = (world: World): Shoal[] =>
  query(world, [store(world, Shoal)]).map((entity) => shoalOf(world, entity));

/** Every shoal as the latest tick left it, oldest first. For reading: the state is in the entities. */
export const Shoals = defineResource({ name: 'shoals', saved: false, create: listShoals });

/** How many shoals have ever been added. Unlike swimming, adding one is a change worth saving. */
export const AddedShoals = defineResource({ name: 'addedShoals', create: () => ({ count: 0 }) });

/** Metres that fish keep from the surface and from other liquids, whose cells may stop half a metre short of rock. */
const CLEARANCE = 0.6;

function holdsLiquid(field: LiquidField, x: number, y: number, z: number): boolean {
  for (let layer = field.existingColumn(x, z)?.lowest; layer; layer = layer.above)
    if (overlap(layer, heightOf(y - CLEARANCE), heightOf(y + CLEARANCE)) > 0) return true;
  return false;
}

function isDisplaced(field: LiquidField, x: number, y: number, z: number): boolean {
  const cellX = Math.round(x);
  const cellZ = Math.round(z);
  if (holdsLiquid(field, cellX, y, cellZ)) return true;
  if (field.rock.sample(cellX, Math.round(y), cellZ) < 0) return false;
  // The open part of a cell of rock holds what the cells beside it do, or fish would swim along the walls of a dry place.
  for (let corner = 0; corner < 4; corner++)
    if (holdsLiquid(field, Math.floor(x) + (corner & 1), y, Math.floor(z) + (corner >> 1))) return true;
  return false;
}

export function habitatOf(world: World): Habitat {
  const ground = resource(world, Ground);
  const liquids = isDeclared(world, Liquids) && resource(world, Liquids);
  return {
    ground,
    ceiling: (ground.terrain.seaLevel ?? Infinity) - CLEARANCE,
    currentAt: (point) => currentIn(world, point),
    isDisplaced: (x, y, z) => liquids && isDisplaced(liquids, x, y, z),
  };
}

export const countFish = (world: World): number => listShoals(world).reduce((sum, shoal) => sum + countOf(shoal), 0);
