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

const [FEWEST_SAMPLES, MOST_SAMPLES] = [1 << 10, 1 << 16];
/** Ground with its bytes swapped is noise, and at least this many times as rough. */
const SWAPPED_ROUGHNESS = 3;

/** Editors write either byte order, and the file does not say which. It is little-endian unless that is plainly noise. */
function looksBigEndian(read: (point: number, isBigEndian: boolean) => number, points: number): boolean {
  if (points < FEWEST_SAMPLES) return false;
  const [little, big] = [false, true].map((isBigEndian) => {
    let [steps, least, most] = [0, Infinity, -Infinity];
    for (let point = 1; point < points; point += Math.ceil(points / MOST_SAMPLES)) {
      const value = read(point, isBigEndian);
      steps += Math.abs(value - read(point - 1, isBigEndian));
      [least, most] = [Math.min(least, value), Math.max(most, value)];
    }
    return steps / (most - least);
  });
  return little > SWAPPED_ROUGHNESS * big;
}

/** Unsigned points are grey levels, and signed ones are metres. */
export function readRawHeights(name: string, bytes: Uint8Array, layout: RawLayout): Heightmap {
  const isSrtm = /\.hgt$/i.test(name);
  const { signed = isSrtm } = layout;
  const [width, height] = sizeOf(name, bytes.length, layout.size);
  checkGridSize(name, width, height);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const heights = new Float32Array(width * height);
  const read = (point: number, isBigEndian: boolean) =>
    signed ? view.getInt16(2 * point, !isBigEndian) : view.getUint16(2 * point, !isBigEndian);
  const bigEndian = layout.bigEndian ?? (isSrtm || looksBigEndian(read, heights.length));
  for (let point = 0; point < heights.length; point++) heights[point] = read(point, bigEndian);
  if (!signed) return { width, height, heights, white: 0xffff };
  clearNoData(heights, undefined);
  return { width, height, heights, ...(isSrtm && scaleOfTile(name, width, height)) };
}
