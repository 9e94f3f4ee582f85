import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plusFromState } from 'pure-rand/generator/xoroshiro128plus';
import { sha256 } from '@noble/hashes/sha2.js';
import { utf8ToBytes } from '@noble/hashes/utils.js';

type Generator = ReturnType<typeof xoroshiro128plusFromState>;

/** An independent stream for each seed and purpose. Hashing keeps neighbouring seeds from starting alike. */
export function createGenerator(seed: number, purpose: string): Generator {
  const digest = sha256(utf8ToBytes(`${seed}/${purpose}`));
  return xoroshiro128plusFromState([...new Int32Array(digest.buffer, 0, 4)]);
}

/** A function that gives numbers from 0 up to 1. */
export function seededRandom(seed: number, purpose: string): () => number {
  const generator = createGenerator(seed, purpose);
  return () => uniformFloat64(generator);
}

/** An integer hash: a well-mixed 32-bit integer for each 32-bit integer. */
export function scramble(value: number): number {
  const once = Math.imul(value ^ (value >>> 16) ^ 0x3c6ef372, 0x2c1b3c6d);
  const twice = Math.imul(once ^ (once >>> 13), 0x297a2d39);
  return twice ^ (twice >>> 16);
}

export const scrambleCell = (x: number, y: number, z: number): number => scramble(x + scramble(y + scramble(z)));
