// Reads the tile layers of a map in the shape of Tiled's JSON. Every size is checked before anything is unpacked.
import * as z from 'zod/mini';
import { flag, oneOf, wholeNumberIn, withDefault } from '../../validation/fields.js';
import { describe, InputError, parse, refuse } from '../../validation/parse.js';
import { flipsOf } from './global-id.js';
import {
  checkMapSize,
  list,
  MAX_MAP_TILES,
  MAX_TILE_NUMBER,
  PLAN_PROPERTY,
  type TileMap,
  type TileMapLayer,
} from './tile-map.js';
import { COMPRESSIONS, decodeGlobalIds, type Compression } from './tiled-data.js';

const MAX_INT32 = 0x7fffffff;
const MAX_GROUP_DEPTH = 64;
const side = wholeNumberIn(0, MAX_INT32);
const offset = withDefault(wholeNumberIn(-MAX_INT32, MAX_INT32), 0);

const mapSchema = z.object({ layers: list, width: side, height: side, orientation: z.optional(z.string()) });
const layerSchema = z.object({
  type: withDefault(z.string(), 'tilelayer'),
  name: withDefault(z.string(), ''),
  visible: withDefault(flag, true),
  encoding: z.optional(oneOf(['csv', 'base64'])),
  compression: withDefault(z.enum(COMPRESSIONS, { error: 'zlib, gzip, zstd or an empty name' }), ''),
  layers: z.optional(list),
  chunks: z.optional(list),
  /** A list since Tiled 1.2, and an object before. */
  properties: z.catch(list, []),
});
const planProperty = z.object({ name: z.literal(PLAN_PROPERTY), value: z.literal([true, 'true']) });
const chunkSchema = z.object({ x: offset, y: offset, width: side, height: side, data: z.unknown() });

type Chunk = z.output<typeof chunkSchema> & { place: string };

interface StoredLayer {
  name: string;
  visible: boolean;
  isPlan: boolean;
  compression: Compression;
  /** A finite layer is one chunk. */
  chunks: Chunk[];
}

function collectLayers(file: string, entries: unknown[], isShown: boolean, depth = 0): StoredLayer[] {
  if (depth > MAX_GROUP_DEPTH) refuse(file, 'the depth of groups', depth, `at most ${MAX_GROUP_DEPTH}`);
  return entries.flatMap((entry, index) => {
    const place = `${file}: layer ${describe((entry as { name?: unknown } | null)?.name ?? index + 1)}`;
    const { type, name, visible, compression, layers = [], chunks, properties } = parse(place, layerSchema, entry);
    if (type === 'group') return collectLayers(file, layers, isShown && visible, depth + 1);
    if (type !== 'tilelayer') return [];
    const parts = chunks?.map((stored, at) => {
      const chunk = parse(`${place}, chunk ${at + 1}`, chunkSchema, stored);
      return { ...chunk, place: `${place}, chunk at (${chunk.x}, ${chunk.y})` };
    }) ?? [{ ...parse(place, chunkSchema, entry), place }];
    const isPlan = properties.some((property) => planProperty.safeParse(property).success);
    return [{ name, visible: isShown && visible, isPlan, compression, chunks: parts }];
  });
}

type Extent = Pick<TileMap, 'width' | 'height' | 'origin'>;

function extentOf(chunks: readonly Chunk[]): Extent {
  const least = (valueOf: (chunk: Chunk) => number) => chunks.reduce((a, b) => Math.min(a, valueOf(b)), Infinity);
  const [left, top] = [least(({ x }) => x), least(({ y }) => y)];
  const [right, bottom] = [-least(({ x, width }) => -x - width), -least(({ y, height }) => -y - height)];
  return { width: right - left, height: bottom - top, origin: [left, top] };
}

function decodeLayer({ name, visible, compression, chunks }: StoredLayer, extent: Extent): TileMapLayer {
  const tiles = new Int32Array(extent.width * extent.height);
  const flips = new Uint8Array(tiles.length);
  for (const chunk of chunks) {
    const start = chunk.x - extent.origin[0] + (chunk.y - extent.origin[1]) * extent.width;
    decodeGlobalIds(chunk, compression).forEach((globalId, index) => {
      const at = start + (index % chunk.width) + Math.floor(index / chunk.width) * extent.width;
      tiles[at] = globalId & MAX_TILE_NUMBER;
      flips[at] = flipsOf(globalId);
    });
  }
  return { name, visible, tiles, flips };
}

export function readTiled(name: string, value: unknown): TileMap {
  if (!(value instanceof Object && 'layers' in value)) {
    throw new InputError(`${name}: there are no "layers"; expected a Tiled map or an array of rows`);
  }
  const { orientation = 'orthogonal', width, height, layers } = parse(name, mapSchema, value);
  if (orientation !== 'orthogonal') refuse(name, "the map's orientation", orientation, '"orthogonal"');
  const stored = collectLayers(name, layers, true);
  const chunks = stored.flatMap((layer) => layer.chunks);
  const extent: Extent = chunks.length > 0 ? extentOf(chunks) : { width, height, origin: [0, 0] };
  checkMapSize(name, extent.width, extent.height, stored.length);
  // Chunks may overlap, so the extent alone does not bound the work.
  const total = chunks.reduce((sum, chunk) => sum + chunk.width * chunk.height, 0);
  if (total > MAX_MAP_TILES) refuse(name, 'the number of tiles in all chunks', total, `at most ${MAX_MAP_TILES}`);
  // Duplicating a layer in Tiled copies its properties, and the one that was set aside is usually hidden.
  const plans = stored.filter(({ isPlan }) => isPlan);
  const plan = plans.find(({ visible }) => visible) ?? plans.at(0);
  return {
    format: 'tiled',
    ...extent,
    layers: stored.map((layer) => decodeLayer(layer, extent)),
    ...(plan && { planLayer: stored.indexOf(plan) }),
  };
}
