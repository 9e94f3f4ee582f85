import { encode } from 'fast-png';
import { SCALE_KEYWORD, type ScaleNote } from '../heightmaps/scale-note.js';
import { clamp, normalize, type Vec3 } from '../math/vector.js';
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
  const data = new Uint8ClampedArray(3 * width * height);
  const rise = 2 * skip * across.step;
  const [sunX, sunY, sunZ] = TOWARD_SUN;
  const rowAt = (y: number) => skip * across.points * clamp(y, 0, height - 1);
  for (let y = 0, to = 0; y < height; y++) {
    const [back, row, front] = [rowAt(y - 1), rowAt(y), rowAt(y + 1)];
    for (let x = 0; x < width; x++) {
      const at = skip * x;
      const fallX = heights[row + (x > 0 ? at - skip : at)] - heights[row + (x < width - 1 ? at + skip : at)];
      const fallZ = heights[back + at] - heights[front + at];
      const facing =
        (fallX * sunX + rise * sunY + fallZ * sunZ) / Math.sqrt(fallX * fallX + rise * rise + fallZ * fallZ);
      const light = 0.25 + (facing > 0 ? 0.95 * facing : 0);
      const place = clamp((heights[row + at] - low) / (high - low || 1), 0, 0.9999) * (TINTS.length - 1);
      const under = TINTS[place | 0];
      const over = TINTS[(place | 0) + 1];
      for (let channel = 0; channel < 3; channel++)
        data[to++] = light * (under[channel] + (place - (place | 0)) * (over[channel] - under[channel]));
    }
  }
  return encode({ width, height, data, channels: 3 }, { zlib: { level: 1 } });
}

/** It states its own scale, for `readHeightmap`. */
export function heightmapPng({ across, down, heights }: Heightfield, range: Range): Uint8Array {
  const scale: ScaleNote = {
    cellSize: [across.step, down.step],
    origin: [across.min, down.min],
    heightRange: [...range],
  };
  const [data, text] = [toSixteenBits(heights, range), { [SCALE_KEYWORD]: JSON.stringify(scale) }];
  return encode(
    { width: across.points, height: down.points, data, channels: 1, depth: 16, text },
    { zlib: { level: 1 } },
  );
}
