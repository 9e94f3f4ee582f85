// A volume as a world keeps it: never changed, named by its content, and in tiles that are deflated separately, so that
// reading or sending a part costs only that part. docs/file-format.md gives the layout.
import { deflateSync } from 'fflate';
import * as z from 'zod/mini';
import { perAxis, type ReadonlyVec3 } from '../math/vector.js';
import { bytes, numberIn, wholeNumberIn } from '../validation/fields.js';
import { volumeFrame, type Volume } from './volume.js';

export const TILE_BITS = 4;
export const TILE_CELLS = 1 << TILE_BITS;
/** A tile repeats its far faces, so that a cell is in one tile. */
export const TILE_SIDE = TILE_CELLS + 1;
export const TILE_SAMPLES = TILE_SIDE * TILE_SIDE * TILE_SIDE;
/** Two planes of bytes for the depths, and two for the materials. */
export const TILE_BYTES = 4 * TILE_SAMPLES;

/** Deflated samples; or for a tile far from the surface, OPEN_TILE, or the one material of its rock. */
export type Tile = Uint8Array | number;
export const OPEN_TILE = -1;

export const MAX_BAND = 64;

export interface PackedVolume extends Pick<Volume, 'size' | 'spacing' | 'bounds' | 'palette'> {
  readonly id: string;
  /** The spacings either side of the surface that the range of an Int16 spans. */
  readonly band: number;
  /** x fastest. */
  readonly tiles: Tile[];
}

export const tileCounts = (size: ReadonlyVec3) => perAxis((axis) => Math.ceil((size[axis] - 1) / TILE_CELLS));

export const volumeId = (error: string) => z.string({ error }).check(z.regex(/^[0-9a-f]{32}$/, { error }));

export const packedVolumeSchema: z.ZodMiniType<PackedVolume, PackedVolume> = z
  .strictObject({
    ...volumeFrame,
    id: volumeId('32 hexadecimal digits'),
    band: numberIn(1, MAX_BAND),
    tiles: z.array(z.union([bytes, wholeNumberIn(OPEN_TILE, 0xffff)])),
  })
  .check(
    z.refine(({ size, tiles }) => tiles.length === tileCounts(size).reduce((product, count) => product * count), {
      path: ['tiles'],
      error: 'as many as its size needs',
    }),
  );

/** An upper bound on what it takes in a save. A name has up to 60 characters, of up to 3 bytes. */
export const packedBytes = ({ tiles, palette = [] }: PackedVolume): number =>
  tiles.reduce<number>((sum, tile) => sum + 6 + (typeof tile === 'number' ? 0 : tile.length), 256) +
  palette.reduce((sum, name) => sum + 16 + 6 * name.length, 0);

/**
 * `values` holds the depths, positive inside, and then the materials. Those are as src/materials/stored.ts says, with an
 * index into the palette for a label. Differences, split into low and high bytes, deflate to about half.
 */
export function encodeTile(values: Int16Array): Uint8Array {
  const planes = new Uint8Array(TILE_BYTES);
  for (let at = 0, previous = 0; at < values.length; previous = values[at++]) {
    planes[at] = values[at] - previous;
    planes[values.length + at] = (values[at] - previous) >> 8;
  }
  return deflateSync(planes, { level: 1, mem: 4 });
}

/** From the inflated bytes of `encodeTile`. */
export function decodeTile(planes: Uint8Array): Int16Array {
  const values = new Int16Array(TILE_BYTES / 2);
  for (let at = 0, value = 0; at < values.length; at++)
    values[at] = value = (value + planes[at] + (planes[values.length + at] << 8)) & 0xffff;
  return values;
}
