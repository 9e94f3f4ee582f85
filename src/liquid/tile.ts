import { withRoom } from '../state/with-room.js';
import { cellOf, type Column, type Layer } from './column.js';
import { UNITS } from './kinds.js';
import { indexInTile, TILE_BITS, TILE_SIDE, WorkingTile } from './working-tile.js';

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

/** A tile in use has columns. One at rest keeps only its packed layers, which is also how it is saved. */
export class Tile extends WorkingTile<Column> {
  private packedAt = 0;
  constructor(
    x: number,
    z: number,
    private packed = new Int32Array(0),
  ) {
    super(x, z);
  }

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
}
