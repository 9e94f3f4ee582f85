/** Packs a grid into one bit a sample, set for rock, so that 32 cells can be passed over at once. */
import { Scratch } from './scratch.js';

type RefuseNaN = (index: number, found: number) => never;

const packed = new Scratch(Int32Array);
/** Samples are scanned in a copy: loops reach one fixed array faster than the caller's. It holds whole words. */
const block = new Float32Array(8192);
const single = new Float32Array(1);
const singleBits = new Int32Array(single.buffer);

/**
 * Sample n is bit n % 32 of word n / 32. Words for a further slice and row follow, with no meaning, so that the far
 * corners of a cell on the border can be read without a check.
 */
export function packSigns(
  {
    field,
    pairs,
    iso,
    nx,
    ny,
    nz,
  }: { field: Float32Array; pairs: Int32Array | undefined; iso: number; nx: number; ny: number; nz: number },
  refuseNaN: RefuseNaN,
): Int32Array {
  const count = nx * ny * nz;
  const words = ((count + nx * ny + nx) >> 5) + 4;
  const wordsFromPairs = pairs ? count >> 5 : 0;
  const signs = packed.reserve(words).fill(0, wordsFromPairs, words);
  if (pairs) packPairs(pairs, signs, wordsFromPairs);
  packRuns(field, leastRock(iso), count, signs, wordsFromPairs, refuseNaN);
  return signs;
}

/** The quick way for chunks: it gathers the sign bits of two samples at a time, with no comparison. */
function packPairs(pairs: Int32Array, signs: Int32Array, words: number): void {
  for (let word = 0; word < words; word++) {
    const at = word << 4;
    signs[word] = ~(
      eightSignBits(pairs, at) |
      (eightSignBits(pairs, at | 4) << 8) |
      (eightSignBits(pairs, at | 8) << 16) |
      (eightSignBits(pairs, at | 12) << 24)
    );
  }
}

function eightSignBits(pairs: Int32Array, at: number): number {
  // Even samples land on bits 0, 2, 4 and 6, and odd ones 16 bits higher.
  const spread =
    ((pairs[at] >> 15) & 0x10001) |
    ((pairs[at | 1] >> 13) & 0x40004) |
    ((pairs[at | 2] >> 11) & 0x100010) |
    ((pairs[at | 3] >> 9) & 0x400040);
  return (spread | (spread >> 15)) & 0xff;
}

function packRuns(
  field: Float32Array,
  threshold: number,
  count: number,
  signs: Int32Array,
  firstWord: number,
  refuseNaN: RefuseNaN,
): void {
  for (let first = 32 * firstWord; first < count; first += block.length) {
    const length = Math.min(block.length, count - first);
    block.set(field.subarray(first, first + length));
    markRuns(first, length | 0, threshold, signs, refuseNaN);
  }

  // So far a bit marks a change of sign. A running exclusive-or turns the changes into the signs.
  for (let word = firstWord, carry = 0; word <= count >> 5; word++) {
    let bits = signs[word];
    bits ^= bits << 1;
    bits ^= bits << 2;
    bits ^= bits << 4;
    bits ^= bits << 8;
    bits ^= (bits << 16) ^ carry;
    signs[word] = bits;
    carry = bits >> 31;
  }
}

/**
 * Flips the bit at each end of every run of rock in `block`, which starts at sample `first`. That takes one comparison
 * a sample, and NaN shows itself by ending both kinds of run. Where a run goes on into the next block, two flips cancel.
 */
function markRuns(first: number, length: number, threshold: number, signs: Int32Array, refuseNaN: RefuseNaN): void {
  const firstWord = first >> 5;
  for (let at = 0; at < length;) {
    const rockStart = endOfEmpty(at, length, threshold);
    const rockEnd = endOfRock(rockStart, length, threshold);
    if (rockEnd === at) refuseNaN(first + at, block[at]);
    signs[firstWord + (rockStart >> 5)] ^= 1 << rockStart;
    signs[firstWord + (rockEnd >> 5)] ^= 1 << rockEnd;
    at = rockEnd;
  }
}

/** The lowest single-precision value that is at least `iso`. Comparing with it saves widening every sample. */
function leastRock(iso: number): number {
  single[0] = iso;
  // Consecutive floats have consecutive bit patterns, rising with their magnitude.
  if (single[0] < iso) singleBits[0] += iso > 0 ? 1 : -1;
  return single[0];
}

// These two visit every sample, so they are unrolled. `| 0` spares the check for overflow.

function endOfEmpty(at: number, end: number, threshold: number): number {
  const iso = Math.fround(threshold);
  for (; at < end - 8; at = (at + 8) | 0) {
    if (!(block[at] < iso)) return at;
    if (!(block[(at + 1) | 0] < iso)) return at + 1;
    if (!(block[(at + 2) | 0] < iso)) return at + 2;
    if (!(block[(at + 3) | 0] < iso)) return at + 3;
    if (!(block[(at + 4) | 0] < iso)) return at + 4;
    if (!(block[(at + 5) | 0] < iso)) return at + 5;
    if (!(block[(at + 6) | 0] < iso)) return at + 6;
    if (!(block[(at + 7) | 0] < iso)) return at + 7;
  }
  while (at < end && block[at] < iso) at++;
  return at;
}

function endOfRock(at: number, end: number, threshold: number): number {
  const iso = Math.fround(threshold);
  for (; at < end - 8; at = (at + 8) | 0) {
    if (!(block[at] >= iso)) return at;
    if (!(block[(at + 1) | 0] >= iso)) return at + 1;
    if (!(block[(at + 2) | 0] >= iso)) return at + 2;
    if (!(block[(at + 3) | 0] >= iso)) return at + 3;
    if (!(block[(at + 4) | 0] >= iso)) return at + 4;
    if (!(block[(at + 5) | 0] >= iso)) return at + 5;
    if (!(block[(at + 6) | 0] >= iso)) return at + 6;
    if (!(block[(at + 7) | 0] >= iso)) return at + 7;
  }
  while (at < end && block[at] >= iso) at++;
  return at;
}
