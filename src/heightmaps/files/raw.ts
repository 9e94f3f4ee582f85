import { InputError } from '../../validation/parse.js';
import { cellAtLatitude } from '../degrees.js';
import { checkGridSize, type Heightmap } from '../heightmap.js';
import { clearNoData } from './no-data.js';

export interface RawLayout {
  readonly size?: readonly [number, number];
  readonly bigEndian?: boolean;
  readonly signed?: boolean;
}

/** That given; or that in the name, as in `bay_1025x513.r16`, if it fits; or a square. */
function sizeOf(name: string, bytes: number, given: RawLayout['size']): readonly [number, number] {
  const side = Math.round(Math.sqrt(bytes / 2));
  const named = [...name.matchAll(/(\d+)x(\d+)/gi)].map((match) => [Number(match[1]), Number(match[2])] as const);
  const size = (given ? [given] : [...named, [side, side] as const]).find(([x, y]) => 2 * x * y === bytes);
  if (size) return size;
  const expected = given
    ? `${2 * given[0] * given[1]}, for ${given.join(' x ')} points of 16 bits`
    : 'a square of 16-bit points, or else its size, as an option or in its name (bay_1025x513.r16)';
  throw new InputError(`${name}: the file has ${bytes} bytes; expected ${expected}`);
}

/** An SRTM tile is one degree a side, and is named for its south-west corner. */
function scaleOfTile(name: string, width: number, height: number): Partial<Heightmap> {
  const [, side, degrees] = /([NS])(\d\d)[EW]\d{3}[^/\\]*$/i.exec(name) ?? [];
  if (!side) return {};
  const latitude = (side.toUpperCase() === 'S' ? -1 : 1) * Number(degrees) + 0.5;
  return cellAtLatitude([1 / (width - 1), 1 / (height - 1)], latitude);
}

/** Unsigned points are grey levels, and signed ones are metres. */
export function readRawHeights(name: string, bytes: Uint8Array, layout: RawLayout): Heightmap {
  const isSrtm = /\.hgt$/i.test(name);
  const { bigEndian = isSrtm, signed = isSrtm } = layout;
  const [width, height] = sizeOf(name, bytes.length, layout.size);
  checkGridSize(name, width, height);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const heights = new Float32Array(width * height);
  for (let at = 0; at < heights.length; at++) {
    heights[at] = signed ? view.getInt16(2 * at, !bigEndian) : view.getUint16(2 * at, !bigEndian);
  }
  if (!signed) return { width, height, heights, white: 0xffff };
  clearNoData(heights, undefined);
  return { width, height, heights, ...(isSrtm && scaleOfTile(name, width, height)) };
}
