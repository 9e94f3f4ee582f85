/** Columns along the side of a tile, which is liquid's chunk. It has no top or bottom. */
export const TILE_BITS = 5;
export const TILE_SIDE = 1 << TILE_BITS;

export const indexInTile = (x: number, z: number): number => (x & (TILE_SIDE - 1)) + TILE_SIDE * (z & (TILE_SIDE - 1));

export interface SampleReader {
  /** Rock is zero or more. */
  sample(x: number, y: number, z: number): number;
}

/** Rock is read in slabs as high as the terrain's bricks. */
export const SLAB_BITS = 3;
export const SLAB_CELLS = 1 << SLAB_BITS;
const KNOWN = 1 << SLAB_CELLS;
const RECENT_SLABS = 8;
const NO_SLAB = -0x80000000;
const NO_BITS = new Uint16Array(0);

/** A bit for each cell of a column's slab that is rock. */
export function readRockBits(rock: SampleReader, x: number, slab: number, z: number): number {
  let bits = 0;
  for (let cell = 0; cell < SLAB_CELLS; cell++) if (rock.sample(x, slab * SLAB_CELLS + cell, z) >= 0) bits |= 1 << cell;
  return bits;
}

/** What a tile has while it is in use: its columns, and the rock that they have read. */
export class WorkingTile<Column> {
  /** Rises with every change to its liquid. */
  revision = 0;
  columns: (Column | undefined)[] | undefined;
  /** The step at which it was last asked for a column. */
  usedAt = 0;
  /** By slab, for each column: a bit for each cell that is rock, and KNOWN once they have been read. */
  private readonly slabs = new Map<number, Uint16Array>();
  /** The last used of those, by the low bits of their numbers. An array is quicker than the map. */
  private readonly recentSlabs = new Int32Array(RECENT_SLABS).fill(NO_SLAB);
  private readonly recentBits: Uint16Array[] = new Array<Uint16Array>(RECENT_SLABS).fill(NO_BITS);

  /** Counted in tiles. */
  constructor(
    readonly x: number,
    readonly z: number,
  ) {}

  private recall(slab: number, slot: number): void {
    if (!this.slabs.has(slab)) this.slabs.set(slab, new Uint16Array(TILE_SIDE * TILE_SIDE));
    this.recentBits[slot] = this.slabs.get(slab)!;
    this.recentSlabs[slot] = slab;
  }

  isRock(rock: SampleReader, x: number, y: number, z: number): boolean {
    const slab = y >> SLAB_BITS;
    const slot = slab & (RECENT_SLABS - 1);
    if (this.recentSlabs[slot] !== slab) this.recall(slab, slot);
    const bits = (this.recentBits[slot][indexInTile(x, z)] ||= KNOWN | readRockBits(rock, x, slab, z));
    return ((bits >> (y & (SLAB_CELLS - 1))) & 1) === 1;
  }

  /** Forgets the rock that it has read between two heights, in metres. */
  forgetRock(lowest = -Infinity, highest = Infinity): void {
    for (const slab of this.slabs.keys())
      if ((slab + 1) * SLAB_CELLS > lowest && slab * SLAB_CELLS <= highest) this.slabs.delete(slab);
    this.recentSlabs.fill(NO_SLAB);
    this.recentBits.fill(NO_BITS);
  }
}
