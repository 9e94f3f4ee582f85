const [C1, C2, C3, C4] = [0x239b961b, 0xab0e9789 | 0, 0x38b34ae5, 0xa1e38b93 | 0];

const rotate = (word: number, bits: number): number => (word << bits) | (word >>> (32 - bits));
const scramble = (word: number, first: number, bits: number, second: number): number =>
  Math.imul(rotate(Math.imul(word, first), bits), second);

function avalanche(word: number): number {
  word = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  word = Math.imul(word ^ (word >>> 13), 0xc2b2ae35);
  return word ^ (word >>> 16);
}

/** Adds the other words to the first, and then the first to the others. */
function spread([a, b, c, d]: number[]): number[] {
  const sum = a + b + c + d;
  return [sum, sum + b, sum + c, sum + d];
}

function mixBlocks(blocks: DataView): number[] {
  const { byteLength } = blocks;
  let [a, b, c, d] = [0, 0, 0, 0];
  for (let at = 0; at < byteLength; at += 16) {
    a = (Math.imul(rotate(a ^ scramble(blocks.getInt32(at, true), C1, 15, C2), 19) + b, 5) + 0x561ccd1b) | 0;
    b = (Math.imul(rotate(b ^ scramble(blocks.getInt32(at + 4, true), C2, 16, C3), 17) + c, 5) + 0x0bcaa747) | 0;
    c = (Math.imul(rotate(c ^ scramble(blocks.getInt32(at + 8, true), C3, 17, C4), 15) + d, 5) + 0x96cd1c35) | 0;
    d = (Math.imul(rotate(d ^ scramble(blocks.getInt32(at + 12, true), C4, 18, C1), 13) + a, 5) + 0x32ac3b17) | 0;
  }
  return [a, b, c, d];
}

/** MurmurHash3, x86 128-bit, with seed 0. It is many times faster than SHA-256, and is not cryptographic. */
export function murmurHash(bytes: Uint8Array): Uint8Array {
  const { buffer, byteOffset, length } = bytes;
  const whole = length - (length % 16);
  const tail = new Int32Array(4);
  new Uint8Array(tail.buffer).set(bytes.subarray(whole));
  const factors = [C1, C2, C3, C4, C1];
  const words = mixBlocks(new DataView(buffer, byteOffset, whole)).map(
    (word, n) => word ^ scramble(tail[n], factors[n], 15 + n, factors[n + 1]) ^ length,
  );
  return new Uint8Array(Int32Array.from(spread(spread(words).map(avalanche))).buffer);
}
