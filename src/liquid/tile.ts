import { withRoom } from '../state/with-room.js';
import { cellOf, type Column, type Layer } from './column.js';
import { UNITS } from './kinds.js';

/** Columns along the side of a tile, which is liquid's chunk. It has no top or bottom. */
export const TILE_BITS = 5;
export const TILE_SIDE = 1 << TILE_BITS;

export const indexInTile = (x: number, z: number): number => (x & (TILE_SIDE - 1)) + TILE_SIDE * (z & (TILE_SIDE - 1));

/** A packed layer: column, kind, the cell of its bottom, units from that cell's bottom, thickness, drift, chill, turn. */
export const PACKED_LENGTH = 8;

export interface PackedLayer {
  x: number;
  z: number;
  kind: number;
  bottom: number;
  top: number;
  drift: number;
  chill: number;
  turn: number;
}

let packing = new Int32Array(PACKED_LENGTH * TILE_SIDE * TILE_SIDE);

/** Adds a layer to `packing` at `at`, and gives where it ends. */
function writeLayer({ column, fluid, bottom, top, drift, chill, turn }: Layer, at: number): number {
  packing = withRoom(packing, at + PACKED_LENGTH);
  packing[at] = indexInTile(column.x, column.z);
  packing[at + 1] = fluid.index;
  packing[at + 2] = cellOf(bottom);
  packing[at + 3] = bottom - cellOf(bottom) * UNITS;
  packing[at + 4] = top - bottom;
  packing[at + 5] = drift;
  packing[at + 6] = chill;
  packing[at + 7] = turn;
  return at + PACKED_LENGTH;
}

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

/** A tile in use has columns. One at rest keeps only its packed layers, which is also how it is saved. */
export class Tile {
  /** Rises with every change to its liquid. */
  revision = 0;
  columns: (Column | undefined)[] | undefined;
  /** The step at which it was last asked for a column. */
  usedAt = 0;
  private packedAt = 0;
  /** By slab, for each column: a bit for each cell that is rock, and KNOWN once they have been read. */
  private readonly slabs = new Map<number, Uint16Array>();
  /** The last used of those, by the low bits of their numbers. An array is quicker than the map. */
  private readonly recentSlabs = new Int32Array(RECENT_SLABS).fill(NO_SLAB);
  private readonly recentBits: Uint16Array[] = new Array<Uint16Array>(RECENT_SLABS).fill(NO_BITS);

  constructor(
    /** Counted in tiles. */
    readonly x: number,
    readonly z: number,
    private packed = new Int32Array(0),
  ) {}

  /** In order of column, then height. The array is never changed afterwards. */
  pack(): Int32Array {
    if (this.packedAt === this.revision) return this.packed;
    let end = 0;
    for (const column of this.columns!)
      for (let layer = column?.lowest; layer; layer = layer.above) end = writeLayer(layer, end);
    this.packedAt = this.revision;
    return (this.packed = packing.slice(0, end));
  }

  /** `layer` is reused between calls. */
  forEachLayer(visit: (layer: PackedLayer) => void): void {
    const packed = this.pack();
    const layer = { x: 0, z: 0, kind: 0, bottom: 0, top: 0, drift: 0, chill: 0, turn: 0 };
    for (let at = 0; at < packed.length; at += PACKED_LENGTH) {
      layer.x = this.x * TILE_SIDE + (packed[at] & (TILE_SIDE - 1));
      layer.z = this.z * TILE_SIDE + (packed[at] >> TILE_BITS);
      layer.kind = packed[at + 1];
      layer.bottom = packed[at + 2] * UNITS + packed[at + 3];
      layer.top = layer.bottom + packed[at + 4];
      layer.drift = packed[at + 5];
      layer.chill = packed[at + 6];
      layer.turn = packed[at + 7];
      visit(layer);
    }
  }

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
