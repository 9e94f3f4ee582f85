import * as z from 'zod/mini';
import {
  defineComponent,
  defineEvent,
  defineResource,
  isDeclared,
  resource,
  valueOf,
  type World,
} from '../src/ecs/index.js';
import { gather } from '../src/ecs/plugins.js';
import { digestLiquids, loadLiquids, saveLiquids } from '../src/liquid/codec.js';
import { currentAt } from '../src/liquid/current-at.js';
import { displacementsSchema, type Displacements } from '../src/liquid/displacements.js';
import { LiquidField } from '../src/liquid/field.js';
import { createFluids, type Liquid } from '../src/liquid/kinds.js';
import type { LiquidMesh } from '../src/liquid/mesh/build-liquid.js';
import type { Tile } from '../src/liquid/tile.js';
import type { ReadonlyVec3, Vec3 } from '../src/math/vector.js';
import { parse } from '../src/validation/parse.js';
import { pluginsOf } from './plugin.js';
import { BaseTerrain, Ground } from './terrain.js';

/** The kinds that this world's plugins bring. */
export const installedLiquids = (world: World): Liquid[] => [
  ...gather('liquid', pluginsOf(world), (plugin) => plugin.liquids).values(),
];

const seaLevelOf = (world: World) => resource(world, BaseTerrain).seaLevel;

/** The tiles of liquid by place, what is awake in them, and the ledger. */
export const Liquids = defineResource<LiquidField>({
  name: 'liquids',
  create: (world) => new LiquidField(resource(world, Ground), createFluids(installedLiquids(world)), seaLevelOf(world)),
  saved: {
    save: saveLiquids,
    digest: digestLiquids,
    detached: true,
    load: (data, world) => loadLiquids(data, resource(world, Ground), installedLiquids(world), seaLevelOf(world)),
  },
});

/** The velocity of the sea or liquid at a point. A world without liquid has no currents. */
export const currentIn = (world: World, point: ReadonlyVec3): Vec3 =>
  isDeclared(world, Liquids) ? currentAt(resource(world, Liquids), point) : [0, 0, 0];

/** What each stroke has buried or pushed out, for its undo to give back. */
export const Displaced = defineResource<Displacements>({
  name: 'hadal:displacedLiquid',
  create: () => [],
  saved: {
    save: (all) => all,
    digest: (all) =>
      all.map(({ stroke, step, buried, runs, checksum }) => [stroke, step, buried, runs.length, checksum]),
    load: (data) => parse('displaced liquid', displacementsSchema, data),
  },
});

/** One entity for each tile in use. Like other chunks it takes no stable id; its state is saved through `Liquids`. */
export const LiquidChunk = defineComponent({
  name: 'liquidChunk',
  saved: false,
  fields: { tile: valueOf<Tile>(), mesh: 'u32' },
});

/** Each tile's meshes, by its `mesh` handle. A handle of 0 means none. */
export const LiquidMeshes = defineResource({
  name: 'liquidMeshes',
  saved: false,
  create: () => new Map<number, readonly LiquidMesh[]>(),
});

/** Cubic metres that each natural site, by feature and place, has given so far. */
export const Springs = defineResource({
  name: 'springs',
  create: () => new Map<string, number>(),
  schema: z.map(z.string(), z.number()),
});

/** A `Pump` command took so many cubic metres: 0 if there was nothing that it could lower. */
export const Pumped = defineEvent<{ player: number; volume: number }>({ name: 'hadal:pumped' });

/** The last awake liquid has come to rest. */
export const LiquidSettled = defineEvent<{ tick: number }>({ name: 'liquidSettled' });
