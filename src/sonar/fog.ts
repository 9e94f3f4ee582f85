import * as z from 'zod/mini';
import { parse } from '../validation/parse.js';
import { WordBlocks } from './word-blocks.js';

/** Fog is known in cubes of 4 m: cell n holds the samples from 4n to 4n + 3. */
export const FOG_BITS = 2;
export const FOG_CELL = 1 << FOG_BITS;

export type Visibility = 'unexplored' | 'explored' | 'visible';

/** Blocks are 8 cells a side: a bit a cell, or for soundings a word a column. */
const cellBits = () => new WordBlocks(16);
const wordOf = (y: number, z: number): number => 2 * (y & 7) + ((z & 7) >> 2);
const bitOf = (x: number, z: number): number => 1 << ((x & 7) + 8 * (z & 3));

const has = (blocks: WordBlocks, x: number, y: number, z: number): boolean =>
  (blocks.get(x >> 3, y >> 3, z >> 3, wordOf(y, z)) & bitOf(x, z)) !== 0;

const include = (blocks: WordBlocks, x: number, y: number, z: number): void =>
  blocks.set(x >> 3, y >> 3, z >> 3, wordOf(y, z), blocks.get(x >> 3, y >> 3, z >> 3, wordOf(y, z)) | bitOf(x, z));

/** Added to heights, so that a word of 0 can mean no sounding. */
const SOUNDING_OFFSET = 1 << 26;

/** The fog of war: what has been seen. Coordinates are in fog cells. */
export class Fog {
  explored = cellBits();
  /** Cells seen in this period, and in the one before. Either counts as visible. */
  recent = cellBits();
  earlier = cellBits();
  soundings = new WordBlocks(64);
  /** Keeps `revision` rising when `recent` is replaced. It is not saved. */
  private periods = 0;

  get revision(): number {
    return this.explored.revision + this.soundings.revision + this.recent.revision + this.periods;
  }

  visibility(x: number, y: number, z: number): Visibility {
    if (!has(this.explored, x, y, z)) return 'unexplored';
    return has(this.recent, x, y, z) || has(this.earlier, x, y, z) ? 'visible' : 'explored';
  }

  reveal(x: number, y: number, z: number): void {
    if (has(this.recent, x, y, z)) return;
    include(this.recent, x, y, z);
    include(this.explored, x, y, z);
  }

  /** The height in metres of the ground last seen from above in a column of cells. */
  seabed(x: number, z: number): number | undefined {
    const word = this.soundings.get(x >> 3, 0, z >> 3, (x & 7) + 8 * (z & 7));
    return word === 0 ? undefined : word - SOUNDING_OFFSET;
  }

  noteSeabed(x: number, z: number, height: number): void {
    this.soundings.set(x >> 3, 0, z >> 3, (x & 7) + 8 * (z & 7), height + SOUNDING_OFFSET);
  }

  /** Starts a new period: what was last seen two periods ago goes from visible to explored. */
  beginPeriod(): void {
    this.periods += this.recent.revision + 1;
    [this.earlier, this.recent] = [this.recent, cellBits()];
  }
}

const PARTS = ['explored', 'recent', 'earlier', 'soundings'] as const;

export const fogCodec = {
  save: (fog: Fog) => PARTS.map((part) => fog[part].save()),
  digest: (fog: Fog) => PARTS.map((part) => fog[part].checksum),
  load(data: unknown): Fog {
    const saved = parse('fog', z.array(z.instanceof(Int32Array)).check(z.length(PARTS.length)), data);
    const fog = new Fog();
    PARTS.forEach((part, n) => fog[part].load(saved[n]));
    return fog;
  },
};
