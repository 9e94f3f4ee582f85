// Samples for marching cubes. Each holds its height inside the nearest free face of its column, cut off at 1 m
// either way, so a level face is met exactly. Rock beside liquid counts as liquid, which buries the surface's edge.
import { clamp, type Vec3 } from '../../math/vector.js';
import { TILE_SIDE } from '../working-tile.js';
import type { Span } from './spans.js';
import { SHAPING_MARGIN, type RockSampler } from './snapshot.js';

export const DRY = -1;
/** Metres. It keeps a face that lies exactly on a sample from losing that sample. */
const EPSILON = 1e-4;

export interface Volume {
  /** Of the first sample: x and z from the tile's corner, y the world's. */
  readonly origin: Vec3;
  readonly size: Vec3;
  readonly samples: Float32Array;
  /** For each sample, the span that gave it its value. */
  readonly sources: (Span | undefined)[];
  /** For each column, x fastest: 1 if it has a span of its own. */
  readonly isWet: Uint8Array;
}

/** Splits spans into groups that lie too far above one another to touch, so that no empty height is sampled. */
export function groupByHeight(spans: readonly Span[]): Span[][] {
  const groups: Span[][] = [];
  let reach = -Infinity;
  for (const span of [...spans].sort((a, b) => a.first - b.first)) {
    if (span.first > reach) groups.push([]);
    groups.at(-1)!.push(span);
    reach = Math.max(reach, span.last + 4);
  }
  return groups;
}

function valueAt({ first, last, low, high, width }: Span, y: number): number {
  const inside = Math.min(high - y, y - low);
  if (y >= first && y <= last) return clamp(inside, EPSILON, width);
  return (y < first ? low === -Infinity : high === Infinity) ? DRY : clamp(inside, DRY, -EPSILON);
}

function emptyVolume(spans: readonly Span[]): Volume {
  const min: Vec3 = [Infinity, Infinity, Infinity];
  const max: Vec3 = [-Infinity, -Infinity, -Infinity];
  for (const { x, z, first, last } of spans) {
    min[0] = Math.min(min[0], x - 3);
    min[1] = Math.min(min[1], first - 2);
    min[2] = Math.min(min[2], z - 3);
    max[0] = Math.max(max[0], x + 3);
    max[1] = Math.max(max[1], last + 2);
    max[2] = Math.max(max[2], z + 3);
  }
  for (const axis of [0, 2]) {
    min[axis] = Math.max(min[axis], 1 - SHAPING_MARGIN);
    max[axis] = Math.min(max[axis], TILE_SIDE + SHAPING_MARGIN - 2);
  }
  const size: Vec3 = [max[0] - min[0] + 1, max[1] - min[1] + 1, max[2] - min[2] + 1];
  const count = size[0] * size[1] * size[2];
  return {
    origin: min,
    size,
    samples: new Float32Array(count).fill(DRY),
    sources: new Array<undefined>(count),
    isWet: new Uint8Array(size[0] * size[2]),
  };
}

export function fillVolume(spans: readonly Span[], rock: RockSampler): Volume {
  const volume = emptyVolume(spans);
  const { origin, size, samples, sources, isWet } = volume;

  /** Raises a column's samples to a span's values. In a neighbouring column, it writes only to rock with no liquid. */
  function write(span: Span, x: number, z: number, isOwn: boolean): void {
    const [i, k] = [x - origin[0], z - origin[2]];
    if (i < 0 || k < 0 || i >= size[0] || k >= size[2]) return;
    if (isOwn) isWet[i + size[0] * k] = 1;
    for (let y = span.first - 1; y <= span.last + 1; y++) {
      const at = i + size[0] * (y - origin[1] + size[1] * k);
      const value = valueAt(span, y);
      if (value <= samples[at]) continue;
      const source = sources[at];
      if (!isOwn && ((source?.x === x && source.z === z) || rock(x, clamp(y, span.first, span.last), z) < 0)) continue;
      samples[at] = value;
      sources[at] = span;
    }
  }

  for (const span of spans) write(span, span.x, span.z, true);
  for (const span of spans) {
    for (let n = 0; n < 9; n++) if (n !== 4) write(span, span.x + (n % 3) - 1, span.z + Math.floor(n / 3) - 1, false);
  }
  return volume;
}

/** The share of the columns around a place that are wet, weighted by nearness. x and z count from the first sample. */
export function coverAt({ size, isWet }: Volume, x: number, z: number): number {
  let cover = 0;
  for (let k = Math.max(0, Math.floor(z) - 1); k < Math.min(size[2], z + 2); k++) {
    for (let i = Math.max(0, Math.floor(x) - 1); i < Math.min(size[0], x + 2); i++)
      cover += isWet[i + size[0] * k] * (2 - Math.abs(i - x)) * (2 - Math.abs(k - z));
  }
  return cover / 16;
}
