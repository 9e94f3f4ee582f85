import { statSync } from 'node:fs';
import { heightmapFormat, SNIFFED_BYTES } from '../../src/heightmaps/files/format.js';
import { readHeightmap } from '../../src/heightmaps/files/read-heightmap.js';
import { checkHeightmapBytes, type Heightmap } from '../../src/heightmaps/heightmap.js';
import type { Relief, ScaleOptions } from '../../src/heightmaps/to-metres.js';
import { onFile, readBytes, readStart } from './files.js';
import type { HeightmapFlags } from './heightmap-options.js';

/** Sniffing a pipe would take its start from whatever reads it next. */
export const isHeightmapFile = (path: string): boolean =>
  onFile(
    'read',
    path,
    () => statSync(path).isFile() && heightmapFormat(readStart(path, SNIFFED_BYTES), path) !== undefined,
  );

export function readHeightmapFile(
  path: string,
  { nodata, size, bigEndian, signed }: HeightmapFlags,
): Promise<Heightmap> {
  const stats = onFile('read', path, () => statSync(path));
  if (stats.isFile()) checkHeightmapBytes(path, stats.size);
  return readHeightmap(readBytes(path), path, { noData: nodata, size, bigEndian, signed });
}

export const scaleOptionsOf = ({ cellSize, heightRange, heightScale, origin }: HeightmapFlags): ScaleOptions => ({
  cellSize,
  heightRange,
  heightScale,
  origin,
});

const FLAGS = { cellSize: '--cell-size', heightRange: '--height-range' };

/** How the file was taken, for a command's result. */
export const describeRelief = (map: Heightmap, { width, height, cellSize, range, filled, assumed }: Relief) => ({
  points: [width, height],
  thinnedFrom: width === map.width ? undefined : [map.width, map.height],
  cellSize,
  latitude: map.latitude,
  heights: range,
  filled,
  assumed: assumed.length > 0 ? assumed.map((option) => FLAGS[option]) : undefined,
});
