// Each format's reader, with its library, is loaded when a file first needs it.
import * as z from 'zod/mini';
import { flag, wholeNumberIn } from '../../validation/fields.js';
import { InputError, parse, refuse } from '../../validation/parse.js';
import { checkHeightmapBytes, MAX_SIDE, type Heightmap } from '../heightmap.js';
import { heightmapFormat } from './format.js';
import { clearMark } from './no-data.js';
import { readRawHeights, type RawLayout } from './raw.js';

const side = wholeNumberIn(2, MAX_SIDE);
const optionsSchema = z.strictObject({
  /** A further value that means no data, in the file's units. */
  noData: z.optional(z.number({ error: 'a number' })),
  /** These three describe a raw file. By default it is square and unsigned, in the byte order that gives ground. */
  size: z.optional(z.tuple([side, side], { error: 'two numbers, [width, height]' })),
  bigEndian: z.optional(flag),
  signed: z.optional(flag),
});

/** What a file does not say of itself. All but `noData` are for raw files. */
export type ReadHeightmapOptions = z.input<typeof optionsSchema>;

async function readFormat(name: string, bytes: Uint8Array, layout: RawLayout): Promise<Heightmap> {
  const format = heightmapFormat(bytes, name) ?? (layout.size && 'raw');
  if (format === 'raw') return readRawHeights(name, bytes, layout);
  if (!format) {
    const known = 'a PNG, a GeoTIFF, an ESRI ASCII grid, or raw 16-bit points in a .r16, .raw or .hgt file';
    throw new InputError(`${name}: this is not a heightmap; expected ${known}`);
  }
  if (layout.size ?? layout.bigEndian ?? layout.signed) {
    throw new InputError(`${name}: it states its own size and kind of number; those options are for raw files`);
  }
  if (format === 'png') return (await import('./png.js')).readPngHeights(name, bytes);
  if (format === 'tiff') return (await import('./geotiff.js')).readGeoTiff(name, bytes);
  return (await import('./ascii-grid.js')).readAsciiGrid(name, bytes);
}

/** Reads a PNG, a GeoTIFF, an ESRI ASCII grid or raw 16-bit points. The content tells which, but `name` tells a raw file. */
export async function readHeightmap(
  file: Uint8Array | ArrayBuffer,
  name = 'heightmap',
  options: ReadHeightmapOptions = {},
): Promise<Heightmap> {
  const bytes = file instanceof ArrayBuffer ? new Uint8Array(file) : file;
  if (!(bytes instanceof Uint8Array)) refuse('readHeightmap', 'bytes', bytes, 'a Uint8Array or an ArrayBuffer');
  const { noData, ...layout } = parse(name, optionsSchema, options);
  checkHeightmapBytes(name, bytes.length);
  const map = await readFormat(name, bytes, layout);
  if (noData !== undefined) clearMark(map.heights, noData);
  if (map.heights.every(Number.isNaN)) throw new InputError(`${name}: every point is marked as having no data`);
  return map;
}
