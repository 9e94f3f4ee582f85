// A link is `?seed=7&terrain=ocean`, or `?seed=7&recipe=<unpacked length>.<deflated recipe in base64url>`.
// Either may add `&seaLevel=0`, `&mode=expedition`, and `&example=<name>` for an example's plugins.
import { fromBase64url, toBase64url } from '@exodus/bytes/base64.js';
import { deflateSync } from 'fflate';
import { examples } from '../../examples/index.js';
import { inflateExactly } from '../../src/state/inflate.js';
import { decodePlain, encodePlain, hashPlain } from '../../src/state/plain-data.js';
import { compileTerrain, type Terrain } from '../../src/terrain/compile.js';
import { presets, type PresetName } from '../../src/terrain/presets.js';
import { WORLD_REACH } from '../../src/validation/fields.js';
import { InputError } from '../../src/validation/parse.js';
import type { WorldOptions } from '../game/open-world.js';
import { MODE_NAMES, MODES, type Mode } from '../modes.js';
import { choiceOf, readParameter, type OnFault } from './parameters.js';
import { seedFrom } from './seed.js';

export const LINK_PARAMETERS = ['seed', 'terrain', 'recipe', 'seaLevel', 'example', 'mode'];

const MAX_RECIPE_BYTES = 256 << 10;
/** Common web servers refuse a request line beyond 8 kB. */
const MAX_QUERY_LENGTH = 7500;

export type Origin = Pick<WorldOptions, 'seed' | 'terrain' | 'seaLevel' | 'mode'> & { example?: string };

export const presetNames = Object.keys(presets) as PresetName[];

const TOO_LARGE = "This world's recipe is too large for a link. Export the world instead.";
const DAMAGED = 'It is damaged or cut short.';

function unpackRecipe(text: string): Origin['terrain'] {
  const [, length, packed] = /^(\d+)\.([\w-]+)$/.exec(text) ?? [];
  if (!packed) throw new InputError(DAMAGED);
  if (Number(length) > MAX_RECIPE_BYTES) {
    throw new InputError(`It is larger than the ${MAX_RECIPE_BYTES >> 10} kB that a link may hold.`);
  }
  try {
    return decodePlain(inflateExactly(fromBase64url(packed), Number(length))) as Origin['terrain'];
  } catch (cause) {
    throw new InputError(DAMAGED, { cause });
  }
}

function readHeight(text: string): number {
  if (Math.abs(Number(text)) <= WORLD_REACH) return Number(text);
  throw new InputError('It should be a height in metres, such as 0.');
}

function readMode(text: string, terrain: Origin['terrain']): Mode {
  const mode = choiceOf(MODE_NAMES)(text);
  const needed = MODES[mode].terrain;
  if (needed && typeof terrain === 'string' && terrain !== needed)
    throw new InputError(`It needs the terrain ${needed}.`);
  return mode;
}

/** The world that a query string asks for, if it asks for one. */
export function readLink(search: string, onFault?: OnFault): Origin | undefined {
  const read = <Value>(name: string, reader: (text: string) => Value) => readParameter(search, name, reader, onFault);
  const terrain = read('recipe', unpackRecipe) ?? read('terrain', choiceOf(presetNames));
  const parts = Object.entries({
    seed: read('seed', seedFrom),
    terrain,
    seaLevel: read('seaLevel', readHeight),
    example: read('example', choiceOf(examples.map(({ name }) => name))),
    mode: read('mode', (text) => readMode(text, terrain)),
  }).filter(([, value]) => value !== undefined);
  return parts.length > 0 ? Object.fromEntries(parts) : undefined;
}

/** The query string that makes this terrain anew. A preset goes by name only while it still gives the same recipe. */
export function writeLink({ seed, recipe }: Terrain): string {
  const unpacked = encodePlain(recipe);
  if (unpacked.length > MAX_RECIPE_BYTES) throw new InputError(TOO_LARGE);
  // Compiled once more, since the keys of a recipe fresh from a preset are in another order than a loaded one's.
  const digestOf = (resolved: Terrain['recipe']) => hashPlain(compileTerrain(resolved, seed).recipe);
  const wanted = digestOf(recipe);
  const preset = presetNames.find((name) => digestOf(compileTerrain(name, seed).recipe) === wanted);
  if (preset) return `?seed=${seed}&terrain=${preset}`;
  const query = `?seed=${seed}&recipe=${unpacked.length}.${toBase64url(deflateSync(unpacked, { level: 9 }))}`;
  if (query.length > MAX_QUERY_LENGTH) throw new InputError(TOO_LARGE);
  return query;
}
