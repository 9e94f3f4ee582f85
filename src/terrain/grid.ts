import type { Box } from '../math/box.js';
import { perAxis, type ReadonlyVec3, type Vec3 } from '../math/vector.js';

/** Sample points on whole metres: x fastest, then y, then z. The origin is a multiple of the stride. */
export interface Grid {
  readonly origin: ReadonlyVec3;
  readonly size: ReadonlyVec3;
  /** Metres between samples: a power of two. */
  readonly stride: number;
}

export const sampleCount = ({ size }: Grid): number => size[0] * size[1] * size[2];

export const gridBox = ({ origin, size, stride }: Grid): Box => ({
  min: origin,
  max: [origin[0] + (size[0] - 1) * stride, origin[1] + (size[1] - 1) * stride, origin[2] + (size[2] - 1) * stride],
});

/** Every whole-metre point inside a box. */
export function gridWithin({ min, max }: Box): Grid {
  const origin = perAxis((axis) => Math.ceil(min[axis]));
  return { origin, size: perAxis((axis) => Math.floor(max[axis]) - origin[axis] + 1), stride: 1 };
}

/** Of a whole-metre point in a grid of stride 1, or -1 if it is outside. */
export function indexOfPoint({ origin, size }: Grid, point: ReadonlyVec3): number {
  const [x, y, z] = [point[0] - origin[0], point[1] - origin[1], point[2] - origin[2]];
  const isInside = x >= 0 && y >= 0 && z >= 0 && x < size[0] && y < size[1] && z < size[2];
  return isInside ? x + size[0] * (y + size[1] * z) : -1;
}

/** Its inverse. */
export const pointOfIndex = ({ origin, size }: Grid, at: number): Vec3 => [
  origin[0] + (at % size[0]),
  origin[1] + (Math.floor(at / size[0]) % size[1]),
  origin[2] + Math.floor(at / (size[0] * size[1])),
];

/** From a cell's lowest corner to each of its eight, x fastest. */
export function cornerOffsets({ size }: Grid): number[] {
  const [row, layer] = [size[0] | 0, (size[0] * size[1]) | 0];
  return [0, 1, row, row + 1, layer, layer + 1, layer + row, layer + row + 1];
}

/** Cells along a chunk's side. */
export const CHUNK_CELLS = 32;

/** Grids of up to a chunk's cells, which between them hold each cell of a whole-metre box once. */
export function* splitIntoGrids({ min, max }: Box): Generator<Grid> {
  for (let z = min[2]; z < max[2]; z += CHUNK_CELLS) {
    for (let y = min[1]; y < max[1]; y += CHUNK_CELLS) {
      for (let x = min[0]; x < max[0]; x += CHUNK_CELLS) {
        const origin = [x, y, z] as const;
        yield { origin, size: perAxis((axis) => Math.min(CHUNK_CELLS, max[axis] - origin[axis]) + 1), stride: 1 };
      }
    }
  }
}

/** A chunk's samples reach one beyond its cells on every side, so that neighbours get equal normals. */
export const CHUNK_PADDING = 1;
export const CHUNK_SAMPLES = CHUNK_CELLS + 1 + 2 * CHUNK_PADDING;

/** `at` counts chunks of that level from the world's origin. */
export const chunkGrid = (at: ReadonlyVec3, level: number): Grid => ({
  origin: perAxis((axis) => (at[axis] * CHUNK_CELLS - CHUNK_PADDING) << level),
  size: [CHUNK_SAMPLES, CHUNK_SAMPLES, CHUNK_SAMPLES],
  stride: 1 << level,
});

export const chunkBox = (at: ReadonlyVec3, level: number): Box => ({
  min: perAxis((axis) => (at[axis] * CHUNK_CELLS) << level),
  max: perAxis((axis) => ((at[axis] + 1) * CHUNK_CELLS) << level),
});

export const levelOf = ({ stride }: Grid): number => 31 - Math.clz32(stride);

/** Where a padded grid's cells begin, and its mesh's origin. */
export const cellsOrigin = ({ origin, stride }: Grid): Vec3 => perAxis((axis) => origin[axis] + CHUNK_PADDING * stride);
