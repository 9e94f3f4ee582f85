// The mesher's input for one tile: a copy of the layers in and around it, and the rock that they touch.
import type { Block } from '../../edits/block.js';
import { withRoom } from '../../state/with-room.js';
import type { Grid } from '../../terrain/grid.js';
import { cellOf } from '../column.js';
import type { LiquidField } from '../field.js';
import { STEPS_PER_SECOND } from '../kinds.js';
import { PACKED_LENGTH, type Tile } from '../tile.js';
import { TILE_SIDE } from '../working-tile.js';

/** Times that a molten surface is smoothed. Each draws on one more column. */
export const ROUNDING_PASSES = 2;
/** Columns beyond a tile that shape its surface: those, two that liquid bulges into, one for normals, one that reaches in. */
export const SHAPING_MARGIN = 4 + ROUNDING_PASSES;
/** A shallow layer looks this many columns away for the pool that it may be the edge of. */
export const POOL_SEARCH = 3;
const SNAPSHOT_MARGIN = SHAPING_MARGIN + POOL_SEARCH;

export const isShaping = (at: number): boolean => at >= -SHAPING_MARGIN && at < TILE_SIDE + SHAPING_MARGIN;
export const columnKey = (x: number, z: number): number => x + 64 + 256 * (z + 64);

/** A layer in a snapshot: x and z from the tile's corner, kind, bottom, top, 1 if moving, chill. */
export const LAYER_LENGTH = 7;
/** Cooling is rounded to this many stages, so that cooling liquid is not meshed again at every step. */
export const CHILL_STAGES = 24;

/** Rock is read in slabs this many cells high. */
const SLAB_HEIGHT = 16;
const SLAB_SIDE = TILE_SIDE + 2 * SHAPING_MARGIN;

export interface TileSnapshot {
  /** A column's layers are together, lowest first. Far out, heights overflow 32 bits. */
  readonly layers: Float64Array;
  /** Bit `(dx + 1) + 3 * (dz + 1)` is set if that tile holds liquid. */
  readonly wetTiles: number;
  /** The slabs of rock that the layers touch. */
  readonly slabs: readonly number[];
  readonly waterline: number;
}

/** The nine tiles around and including one, in the order of `wetTiles`. */
export const tilesAround = (field: LiquidField, { x, z }: Tile): (Tile | undefined)[] =>
  Array.from({ length: 9 }, (_, n) =>
    field.tileAt((x + (n % 3) - 1) * TILE_SIDE, (z + Math.floor(n / 3) - 1) * TILE_SIDE),
  );

let copied = new Float64Array(LAYER_LENGTH * TILE_SIDE * TILE_SIDE);

/** Copies the layers in and around a tile, without unpacking or waking any. */
export function snapshotTile(field: LiquidField, tile: Tile): TileSnapshot {
  const { waterline } = field;
  const slabs = new Set<number>();
  const isNear = (at: number) => at >= -SNAPSHOT_MARGIN && at < TILE_SIDE + SNAPSHOT_MARGIN;
  const stepsToSet = field.fluids.map(({ kind }) => (kind!.sets?.seconds ?? 0) * STEPS_PER_SECOND + 1);
  let [wetTiles, end] = [0, 0];
  if (tile.pack().length === 0) return { layers: new Float64Array(0), wetTiles, slabs: [], waterline };
  tilesAround(field, tile).forEach((other, place) => {
    if (!other?.pack().length) return;
    wetTiles |= 1 << place;
    copied = withRoom(copied, end + (LAYER_LENGTH * other.pack().length) / PACKED_LENGTH);
    other.forEachLayer((layer) => {
      const x = layer.x - tile.x * TILE_SIDE;
      const z = layer.z - tile.z * TILE_SIDE;
      if (!isNear(x) || !isNear(z)) return;
      const { kind, bottom, top, drift, chill } = layer;
      copied[end++] = x;
      copied[end++] = z;
      copied[end++] = kind;
      copied[end++] = bottom;
      copied[end++] = top;
      copied[end++] = drift > 0 ? 1 : 0;
      copied[end++] = Math.floor(CHILL_STAGES * Math.min(1, chill / stepsToSet[kind]));
      const last = Math.floor((cellOf(top) + 2) / SLAB_HEIGHT);
      for (let slab = Math.floor((cellOf(bottom) - 2) / SLAB_HEIGHT); slab <= last; slab++) slabs.add(slab);
    });
  });
  return { layers: copied.slice(0, end), wetTiles, slabs: [...slabs], waterline };
}

export const isSameSnapshot = (a: TileSnapshot, b: TileSnapshot): boolean =>
  a.wetTiles === b.wetTiles &&
  a.layers.length === b.layers.length &&
  a.layers.every((value, at) => value === b.layers[at]);

export const slabGrid = ({ x, z }: Tile, slab: number): Grid => ({
  origin: [x * TILE_SIDE - SHAPING_MARGIN, slab * SLAB_HEIGHT, z * TILE_SIDE - SHAPING_MARGIN],
  size: [SLAB_SIDE, SLAB_HEIGHT, SLAB_SIDE],
  stride: 1,
});

/** Rock is zero or more. x and z count from the tile's corner; y is the world's. */
export type RockSampler = (x: number, y: number, z: number) => number;

/** Samples the slabs of rock. Everything outside them is water. */
export function readSlabs(blocks: readonly Block[]): RockSampler {
  const slabs = new Map(blocks.map(({ grid, samples }) => [grid.origin[1] / SLAB_HEIGHT, samples]));
  return (x, y, z) => {
    const samples = slabs.get(Math.floor(y / SLAB_HEIGHT)) ?? -1;
    if (typeof samples === 'number') return samples;
    return samples[x + SHAPING_MARGIN + SLAB_SIDE * ((y & (SLAB_HEIGHT - 1)) + SLAB_HEIGHT * (z + SHAPING_MARGIN))];
  };
}
