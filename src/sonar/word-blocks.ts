import { scramble, scrambleCell } from '../math/random.js';
import { withRoom } from '../state/with-room.js';
import { InputError } from '../validation/parse.js';

/** A 29-bit hash, since small integers are the quickest keys of a Map. */
const keyOf = (x: number, y: number, z: number): number => scrambleCell(x, y, z) >> 3;

/** A sparse grid of blocks of words, in one array so that saving is one copy. Each begins with its x, y and z. */
export class WordBlocks {
  /** Updated as words change, so that hashing need not read them. */
  checksum = 0;
  /** Rises with every change. */
  revision = 0;
  private words = new Int32Array(0);
  private length = 0;
  /** Where each block starts, by a hash of its place, with linear probing. */
  private readonly starts = new Map<number, number>();
  /** The block found last. Consecutive reads are nearly always in the same one. */
  private latest = -1;

  constructor(private readonly wordsPerBlock: number) {}

  private isAt(start: number, x: number, y: number, z: number): boolean {
    return this.words[start - 3] === x && this.words[start - 2] === y && this.words[start - 1] === z;
  }

  /** Where a block's words start, or -1. */
  private find(x: number, y: number, z: number): number {
    if (this.latest >= 0 && this.isAt(this.latest, x, y, z)) return this.latest;
    for (let key = keyOf(x, y, z); ; key++) {
      const start = this.starts.get(key);
      if (start === undefined) return -1;
      if (this.isAt(start, x, y, z)) return (this.latest = start);
    }
  }

  has(x: number, y: number, z: number): boolean {
    return this.find(x, y, z) >= 0;
  }

  private add(x: number, y: number, z: number): number {
    const start = this.length + 3;
    this.length = start + this.wordsPerBlock;
    this.words = withRoom(this.words, this.length);
    this.words.set([x, y, z], start - 3);
    let key = keyOf(x, y, z);
    while (this.starts.has(key)) key++;
    this.starts.set(key, start);
    return start;
  }

  /** 0 where nothing has been set. */
  get(x: number, y: number, z: number, word: number): number {
    const start = this.find(x, y, z);
    return start < 0 ? 0 : this.words[start + word];
  }

  set(x: number, y: number, z: number, word: number, value: number): void {
    const found = this.find(x, y, z);
    const old = found < 0 ? 0 : this.words[found + word];
    if (old === value) return;
    const start = found < 0 ? this.add(x, y, z) : found;
    this.words[start + word] = value;
    const place = scrambleCell(x, y, z) + word;
    this.checksum = (this.checksum + scramble(scramble(value) + place) - scramble(scramble(old) + place)) | 0;
    this.revision++;
  }

  save(): Int32Array {
    return this.words.slice(0, this.length);
  }

  load(saved: Int32Array): this {
    const stride = 3 + this.wordsPerBlock;
    if (saved.length % stride !== 0) throw new InputError('fog: a block is cut short');
    for (let at = 0; at < saved.length; at += stride) {
      for (let word = 0; word < this.wordsPerBlock; word++)
        this.set(saved[at], saved[at + 1], saved[at + 2], word, saved[at + 3 + word]);
    }
    return this;
  }
}
