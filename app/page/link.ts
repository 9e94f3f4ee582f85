// A link is `?seed=7&terrain=ocean`, or `?seed=7&recipe=<unpacked length>.<deflated recipe in base64url>`.
// Either may add `&seaLevel=0`, `&mode=expedition`, and `&example=<name>` for an example's plugins.
import { deflateSync } from 'fflate';
import { inflateExactly } from '../../src/state/inflate.js';
import { decodePlain, encodePlain, hashPlain } from '../../src/state/plain-data.js';
import { compileTerrain, type Terrain } from '../../src/terrain/compile.js';
import { presets, type PresetName } from '../../src/terrain/presets.js';
import { InputError, messageOf } from '../../src/validation/parse.js';
import type { WorldOptions } from '../game/open-world.js';

export const LINK_PARAMETERS = ['seed', 'terrain', 'recipe', 'seaLevel', 'example', 'mode'];

const MAX_RECIPE_BYTES = 256 << 10;
/** Common web servers refuse a request line beyond 8 kB. */
const MAX_QUERY_LENGTH = 7500;

export type Origin = Pick<WorldOptions, 'seed' | 'terrain' | 'seaLevel' | 'mode'> & { example?: string };

export const presetNames = Object.keys(presets) as PresetName[];

function toBase64Url(bytes: Uint8Array): string {
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  return base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

const fromBase64Url = (text: string): Uint8Array =>
  Uint8Array.from(atob(text.replaceAll('-', '+').replaceAll('_', '/')), (letter) => letter.charCodeAt(0));

function unpackRecipe(text: string): unknown {
  const [, length, packed] = /^(\d+)\.([\w-]+)$/.exec(text) ?? [];
  if (!packed) throw new InputError('link: its recipe is damaged');
  if (Number(length) > MAX_RECIPE_BYTES) {
    throw new InputError(`link: its recipe unpacks to ${length} bytes; expected at most ${MAX_RECIPE_BYTES}`);
  }
  try {
    return decodePlain(inflateExactly(fromBase64Url(packed), Number(length)));
  } catch (cause) {
    throw new InputError(`link: its recipe is damaged or cut short: ${messageOf(cause)}`, { cause });
  }
}

/** A seed as it was typed. What is not a number is passed on, for the simulation to explain. */
export const readSeed = (text: string): number => (/^-?\d+(\.\d+)?$/.test(text) ? Number(text) : text) as number;

/** The world that a query string asks for, if it asks for one. */
export function readLink(search: string): Origin | undefined {
  const query = new URLSearchParams(search);
  const values = LINK_PARAMETERS.map((name) => query.get(name));
  if (!values.some(Boolean)) return undefined;
  const [seed, preset, recipe, seaLevel, example, mode] = values;
  return {
    seed: seed ? readSeed(seed) : undefined,
    terrain: recipe ? unpackRecipe(recipe) : preset || undefined,
    ...(example && { example }),
    ...(mode && { mode }),
    ...(seaLevel && { seaLevel: readSeed(seaLevel) }),
  } as Origin;
}

/** The query string that makes this terrain anew. A preset goes by name only while it still gives the same recipe. */
export function writeLink({ seed, recipe }: Terrain): string {
  // Compiled once more, since the keys of a recipe fresh from a preset are in another order than a loaded one's.
  const digestOf = (resolved: Terrain['recipe']) => hashPlain(compileTerrain(resolved, seed).recipe);
  const wanted = digestOf(recipe);
  const preset = presetNames.find((name) => digestOf(compileTerrain(name, seed).recipe) === wanted);
  if (preset) return `?seed=${seed}&terrain=${preset}`;
  const unpacked = encodePlain(recipe);
  const query = `?seed=${seed}&recipe=${unpacked.length}.${toBase64Url(deflateSync(unpacked, { level: 9 }))}`;
  if (unpacked.length > MAX_RECIPE_BYTES || query.length > MAX_QUERY_LENGTH) {
    throw new InputError("This world's recipe is too large for a link. Export the world instead.");
  }
  return query;
}
