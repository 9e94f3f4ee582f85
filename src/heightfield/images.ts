import { encode } from 'fast-png';
import { clamp, dot, normalize, type Vec3 } from '../math/vector.js';
import { toSixteenBits, type Heightfield } from './heightfield.js';

const MAX_PREVIEW_SIDE = 1024;
/** From the lowest ground to the highest. */
const TINTS: Vec3[] = [
  [30, 62, 110],
  [44, 125, 150],
  [110, 176, 150],
  [214, 200, 146],
  [168, 132, 104],
  [245, 242, 236],
];
const TOWARD_SUN = normalize([-1, 1.1, -1]);

type Range = readonly [low: number, high: number];

/** Tinted by height and lit from the north-west; -z is up. */
export function previewPng({ across, down, heights }: Heightfield, [low, high]: Range): Uint8Array {
  const skip = Math.ceil(Math.max(across.points, down.points) / MAX_PREVIEW_SIDE);
  const [width, height] = [Math.ceil(across.points / skip), Math.ceil(down.points / skip)];
  const at = (x: number, y: number) =>
    heights[skip * (clamp(x, 0, width - 1) + across.points * clamp(y, 0, height - 1))];
  const data = new Uint8Array(3 * width * height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const normal: Vec3 = [at(x - 1, y) - at(x + 1, y), 2 * skip * across.step, at(x, y - 1) - at(x, y + 1)];
      const light = 0.25 + 0.95 * Math.max(0, dot(normal, TOWARD_SUN) / Math.sqrt(dot(normal, normal)));
      const place = clamp((at(x, y) - low) / (high - low || 1), 0, 0.9999) * (TINTS.length - 1);
      const under = TINTS[place | 0];
      const over = TINTS[(place | 0) + 1];
      for (let channel = 0; channel < 3; channel++) {
        data[3 * (x + y * width) + channel] = Math.min(
          255,
          light * (under[channel] + (place - (place | 0)) * (over[channel] - under[channel])),
        );
      }
    }
  }
  return encode({ width, height, data, channels: 3 }, { zlib: { level: 1 } });
}

export const heightmapPng = ({ across, down, heights }: Heightfield, range: Range): Uint8Array =>
  encode(
    { width: across.points, height: down.points, data: toSixteenBits(heights, range), channels: 1, depth: 16 },
    { zlib: { level: 1 } },
  );
