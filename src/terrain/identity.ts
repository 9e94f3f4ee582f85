import { encode, ExtensionCodec } from '@msgpack/msgpack';
import * as z from 'zod/mini';
import { add, perAxis, type ReadonlyVec3 } from '../math/vector.js';
import { murmurHash } from '../state/murmur-hash.js';
import { bytesOf, hashPlain } from '../state/plain-data.js';
import { position } from '../validation/fields.js';
import { InputError, parse } from '../validation/parse.js';
import {
  compileTerrain,
  seedSchema,
  tolerant,
  type CompileOptions,
  type Terrain,
  type TerrainInput,
} from './compile.js';
import type { DensityFunction } from './nodes/function.js';
import type { ParsedRecipe, Recipe } from './recipe.js';
import { probePoints } from './slope.js';

/** A function cannot be saved, so its values at fixed offsets from a place stand for it. */
export const probesSchema = z.object({ center: position, values: z.instanceof(Float32Array) });
type Probes = z.output<typeof probesSchema>;

const PROBE_COUNT = 2048;

/** Float32 forgives the last-digit differences between engines' Math.sin and the like. */
export function probeFunction(source: DensityFunction, near: ReadonlyVec3): Probes {
  const center = perAxis((axis) => Math.round(near[axis]));
  const density = tolerant(source);
  return {
    center,
    values: new Float32Array(probePoints(PROBE_COUNT).map((offset) => density(...add(center, offset)) || 0)),
  };
}

/** What a save keeps of a terrain. */
const identitySchema = z.object({
  seed: seedSchema,
  recipe: z.custom<Recipe>((recipe) => typeof recipe === 'object' && recipe !== null),
  probes: z.optional(probesSchema),
  baked: z.array(z.custom<Uint16Array>((levels) => levels instanceof Uint16Array)),
});
type Identity = z.output<typeof identitySchema>;

/** A heightmap's megabytes stand in as their quick hash. */
const extensionCodec = new ExtensionCodec();
extensionCodec.register({
  type: 0,
  encode: (value) => (value instanceof Uint16Array ? murmurHash(bytesOf(value)) : null),
  decode: (hash) => hash,
});

/** Equal for equal recipes, in whatever order their keys were written or filled in. */
const canonical = (recipe: unknown): Uint8Array =>
  encode(recipe, { sortKeys: true, ignoreUndefined: true, extensionCodec });

/** Equal for recipes that give the same rock from the same seed. */
export const shapeOf = ({ density }: ParsedRecipe): string => hashPlain(canonical(density));

const known = new WeakMap<Terrain, { identity: Identity; digest: string }>();

function examine(terrain: Terrain) {
  if (!known.has(terrain)) {
    const { seed, recipe, source, baked } = terrain;
    const identity = { seed, recipe, baked: [...baked], probes: source && probeFunction(source, [0, 0, 0]) };
    // The look is left out: retuning colours must not spoil a recording.
    known.set(terrain, {
      identity,
      digest: hashPlain([seed, canonical({ ...recipe, look: undefined }), identity.probes, baked]),
    });
  }
  return known.get(terrain)!;
}

export const identifyTerrain = (terrain: Terrain): Identity => examine(terrain).identity;
export const digestTerrain = (terrain: Terrain): string => examine(terrain).digest;

function checkProbes(source: DensityFunction, { center, values }: Probes): void {
  const found = probeFunction(source, center).values;
  const differing = found.findIndex((value, n) => value !== values[n]);
  if (differing < 0) return;
  const place = add(center, probePoints(PROBE_COUNT)[differing]).join(', ');
  throw new InputError(
    `the terrain function differs from the saved one: at (${place}) it gives ${found[differing]}, not ${values[differing]}`,
  );
}

/** The terrain of a save. `given` is the user's `terrain` option, which a function terrain needs. */
export function reviveTerrain(
  saved: unknown,
  nearby: Probes | undefined,
  given: TerrainInput | undefined,
  added: Pick<CompileOptions, 'nodes' | 'materials' | 'savedMaterials'> = {},
): Terrain {
  const { seed, recipe, probes, baked } = parse('terrain', identitySchema, saved);
  if (probes) {
    if (typeof given !== 'function') throw new InputError('its terrain is a function; pass the same one as `terrain`');
    for (const each of [probes, nearby]) if (each) checkProbes(given, each);
    return compileTerrain(given, seed, { ...added, overrides: recipe });
  }
  const terrain = compileTerrain(recipe, seed, { ...added, baked });
  if (given !== undefined && shapeOf(compileTerrain(given, seed, added).recipe) !== shapeOf(terrain.recipe)) {
    throw new InputError('its terrain is a recipe that differs from the `terrain` given; leave that option out');
  }
  return terrain;
}
