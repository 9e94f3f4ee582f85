// A MessagePack decoder reserves each list as soon as it reads the length. Nested lists that all claim to be long would
// let a small message take gigabytes, so this first walks the message and allocates nothing.
import { EXTENSIONS, MAX_DEPTH } from '../state/plain-data.js';
import { InputError } from '../validation/parse.js';

/** For each first byte from 0xc4: what follows, and how many bytes give its length; or for a fixed one, the length. */
// prettier-ignore
const FORMATS: readonly (readonly [kind: 'bytes' | 'extension' | 'list' | 'map', lengthBytes: number, length?: number])[] = [
  ['bytes', 1], ['bytes', 2], ['bytes', 4], ['extension', 1], ['extension', 2], ['extension', 4],
  ...[4, 8, 1, 2, 4, 8, 1, 2, 4, 8].map((length) => ['bytes', 0, length] as const),
  ...[1, 2, 4, 8, 16].map((length) => ['extension', 0, length] as const),
  ['bytes', 1], ['bytes', 2], ['bytes', 4], ['list', 2], ['list', 4], ['map', 2], ['map', 4],
];

function formatOf(first: number): (typeof FORMATS)[number] {
  if (first < 0x80 || first >= 0xe0) return ['bytes', 0];
  if (first < 0xa0) return [first < 0x90 ? 'map' : 'list', 0, first & 0x0f];
  return first < 0xc0 ? ['bytes', 0, first & 0x1f] : (FORMATS[first - 0xc4] ?? ['bytes', 0]);
}

/** Gives the place after the value at `start`. */
function skip(bytes: Uint8Array, start: number, end: number, depth: number): number {
  if (depth > 2 * MAX_DEPTH) throw new InputError('it is nested too deeply');
  if (start >= end) throw new InputError('it is cut short');
  const [kind, lengthBytes, fixed = 0] = formatOf(bytes[start]);
  let [at, length] = [start + 1, fixed];
  while (at <= start + lengthBytes) length = 256 * length + bytes[at++];
  const stop = at + length + Number(kind === 'extension');
  if (!(stop <= end)) throw new InputError('it is cut short');
  // These extensions hold MessagePack in their turn.
  if (kind === 'extension' && length > 0 && bytes[at] >= EXTENSIONS.map) skip(bytes, at + 1, stop, depth + 1);
  if (kind === 'extension' || kind === 'bytes') return stop;
  for (let left = kind === 'map' ? 2 * length : length; left > 0; left--) at = skip(bytes, at, end, depth + 1);
  return at;
}

/** Throws unless every list and map holds what it claims to. */
export const checkStructure = (bytes: Uint8Array): void => void skip(bytes, 0, bytes.length, 0);
