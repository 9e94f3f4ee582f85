// Damages sound inputs, for the tests of readers.
import fc from 'fast-check';
import { expect } from 'vitest';
import { InputError, SystemError } from '../../app/index.js';

export const RUNS = Number(process.env.HADAL_FUZZ_RUNS ?? 150);
const ODD_VALUES = [
  null,
  true,
  '',
  'rock',
  -1,
  0,
  0.5,
  255,
  1e-300,
  1e6,
  2 ** 31,
  -(2 ** 31),
  1e300,
  NaN,
  [],
  {},
  [[]],
  new Uint8Array(3),
  new Map(),
];

/** Every [container, key] in a value. */
export function slotsOf(value, found = []) {
  if (typeof value !== 'object' || value === null) return found;
  const entries = value instanceof Map ? [...value] : Object.entries(value);
  const isLong = ArrayBuffer.isView(value) || (Array.isArray(value) && value.length > 16);
  for (const [key, part] of isLong ? entries.slice(0, 8) : entries) {
    if (key === 'look') continue;
    found.push([value, key]);
    slotsOf(part, found);
  }
  return found;
}

export function replaced(original, slot, odd) {
  const copy = structuredClone(original);
  const [container, key] = slotsOf(copy)[slot];
  if (container instanceof Map) container.set(key, odd);
  else container[key] = ArrayBuffer.isView(container) && typeof odd !== 'number' ? 7 : odd;
  return copy;
}

/** Plain data, with one part replaced. */
export const damaged = (original) =>
  fc
    .tuple(fc.nat(slotsOf(original).length - 1), fc.constantFrom(...ODD_VALUES))
    .map(([slot, odd]) => replaced(original, slot, odd));

const ODD_WORDS = ['', '"', '<', '-', '\0', '\n', ',', '/', '\\\n', '9999999999', 'e308', 'e-320', ' nan ', '&x;'];

/** Text, with one character replaced. */
export const mistyped = (text: string, words = ODD_WORDS) =>
  fc
    .tuple(fc.nat(text.length - 1), fc.constantFrom(...words))
    .map(([at, odd]) => text.slice(0, at) + odd + text.slice(at + 1));

/** The ends of each width of number, in both byte orders; a float's NaN, infinity and largest; and sizes just allowed. */
const ODD_BYTES = [
  '00',
  '01',
  '02',
  '7f',
  '80',
  'ff',
  '0000',
  'ffff',
  '0020',
  '2000',
  '00000000',
  'ffffffff',
  'ffffff7f',
  '7fffffff',
  '0000c07f',
  '0000807f',
  'ffff7f7f',
  '00001000',
].map((hex) => Buffer.from(hex, 'hex'));

/** Bytes, with up to three places overwritten, and now and then cut short. Half of the places are near the start. */
export function garbled(original: Uint8Array) {
  const place = fc.oneof(fc.nat(original.length - 1), fc.nat(Math.min(original.length - 1, 255)));
  const odd = fc.oneof(fc.constantFrom(...ODD_BYTES), fc.uint8Array({ minLength: 1, maxLength: 1 }));
  return fc
    .tuple(fc.array(fc.tuple(place, odd), { minLength: 1, maxLength: 3 }), fc.nat(10 * original.length))
    .map(([changes, length]) => {
      const bytes = Buffer.from(original);
      for (const [at, part] of changes) bytes.set(part.subarray(0, bytes.length - at), at);
      return bytes.subarray(0, length);
    });
}

/** By which reading inputs of a few kilobytes may raise the peak of the process's memory. */
const MAX_KILOBYTES = 768 << 10;

/** `read` must take each input or refuse it with an InputError. `examples` are tried first, and besides the random inputs. */
export async function survives(inputs, read, examples = [], runs = RUNS) {
  const peak = () => process.resourceUsage().maxRSS;
  await fc.assert(
    fc.asyncProperty(fc.noBias(inputs), async (input) => {
      const before = peak();
      try {
        await read(input);
      } catch (error) {
        // A value that is well formed but senseless may be found only by the system that uses it, which then names it.
        if (!((error instanceof SystemError ? error.cause : error) instanceof InputError)) throw error;
      }
      expect(peak() - before).toBeLessThan(MAX_KILOBYTES);
    }),
    {
      seed: 16,
      numRuns: Math.ceil(runs) + examples.length,
      endOnFailure: true,
      examples: examples.map((each) => [each]),
    },
  );
}
