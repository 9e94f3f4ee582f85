import { scramble } from '../math/random.js';
import { withRoom } from '../state/with-room.js';
import { cellOf, type Column, type Layer } from './column.js';
import { UNITS } from './kinds.js';

/** Columns along the side of a tile, which is liquid's chunk. It has no top or bottom. */
export const TILE_BITS = 5;
export const TILE_SIDE = 1 << TILE_BITS;

export const indexInTile = (x: number, z: number): number => (x & (TILE_SIDE - 1)) + TILE_SIDE * (z & (TILE_SIDE - 1));

/** A packed layer: column, kind, the cell of its bottom, units from that cell's bottom, thickness, drift, chill. */
export const PACKED_LENGTH = 7;

interface PackedLayer {
  x: number;
  z: number;
  kind: number;
  bottom: number;
  top: number;
  drift: number;
  chill: number;
}

let packing = new Int32Array(PACKED_LENGTH * TILE_SIDE * TILE_SIDE);

/** Adds a layer to `packing` at `at`, and gives where it ends. */
function writeLayer({ column, fluid, bottom, top, drift, chill }: Layer, at: number): number {
  packing = withRoom(packing, at + PACKED_LENGTH);
  packing[at] = indexInTile(column.x, column.z);
  packing[at + 1] = fluid.index;
  packing[at + 2] = cellOf(bottom);
  packing[at + 3] = bottom - cellOf(bottom) * UNITS;
  packing[at + 4] = top - bottom;
  packing[at + 5] = drift;
  packing[at + 6] = chill;
  return at + PACKED_LENGTH;
}

/** A tile in use has columns. One at rest keeps only its packed layers, which is also how it is saved. */
export class Tile {
  /** Rises with every change to its liquid. */
  revision = 0;
  columns: (Column | undefined)[] | undefined;
  /** The step at which it was last asked for a column. */
  usedAt = 0;
  private packedAt = 0;
  private checksum: [number, number] | undefined;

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
    for (const column of this.columns!) {
      const only = column?.restingLayer;
      if (only) end = writeLayer(only, end);
      else
        for (let layer = column?.lowest; layer; layer = layer.above) if (layer.fluid.kind) end = writeLayer(layer, end);
    }
    this.packedAt = this.revision;
    this.checksum = undefined;
    return (this.packed = packing.slice(0, end));
  }

  /** `layer` is reused between calls. */
  forEachLayer(visit: (layer: PackedLayer) => void): void {
    const packed = this.pack();
    const layer = { x: 0, z: 0, kind: 0, bottom: 0, top: 0, drift: 0, chill: 0 };
    for (let at = 0; at < packed.length; at += PACKED_LENGTH) {
      layer.x = this.x * TILE_SIDE + (packed[at] & (TILE_SIDE - 1));
      layer.z = this.z * TILE_SIDE + (packed[at] >> TILE_BITS);
      layer.kind = packed[at + 1];
      layer.bottom = packed[at + 2] * UNITS + packed[at + 3];
      layer.top = layer.bottom + packed[at + 4];
      layer.drift = packed[at + 5];
      layer.chill = packed[at + 6];
      visit(layer);
    }
  }

  /** A quick 64-bit hash. A flood changes every tile every second, and SHA-256 would cost more than the flow does. */
  digest(): [number, number] {
    const packed = this.pack();
    if (this.checksum) return this.checksum;
    let first = 1;
    let second = 2;
    for (let at = 0; at < packed.length; at++) {
      first = Math.imul(first ^ packed[at], 0x2c1b3c6d) + (first >>> 15);
      second = Math.imul(second + packed[at], 0x297a2d39) ^ (second >>> 13);
    }
    return (this.checksum = [scramble(first), scramble(second)]);
  }
}
