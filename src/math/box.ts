import { perAxis, subtract, type ReadonlyVec3, type Vec3 } from './vector.js';

/** Axis-aligned, both ends included. */
export interface Box {
  readonly min: ReadonlyVec3;
  readonly max: ReadonlyVec3;
}

export const boxAround = (center: ReadonlyVec3, reach: number): Box => grow({ min: center, max: center }, reach);

export const grow = ({ min, max }: Box, margin: number): Box => ({
  min: perAxis((axis) => min[axis] - margin),
  max: perAxis((axis) => max[axis] + margin),
});

export const enclose = (a: Box, b: Box): Box => ({
  min: perAxis((axis) => Math.min(a.min[axis], b.min[axis])),
  max: perAxis((axis) => Math.max(a.max[axis], b.max[axis])),
});

/** Of two that overlap. */
export const intersection = (a: Box, b: Box): Box => ({
  min: perAxis((axis) => Math.max(a.min[axis], b.min[axis])),
  max: perAxis((axis) => Math.min(a.max[axis], b.max[axis])),
});

export const middleOf = ({ min, max }: Box): Vec3 => perAxis((axis) => (min[axis] + max[axis]) / 2);

export const sidesOf = ({ min, max }: Box): Vec3 => subtract(max, min);

export const volumeOf = ({ min, max }: Box): number => (max[0] - min[0]) * (max[1] - min[1]) * (max[2] - min[2]);

export const overlaps = (a: Box, b: Box): boolean =>
  a.min[0] <= b.max[0] &&
  a.min[1] <= b.max[1] &&
  a.min[2] <= b.max[2] &&
  b.min[0] <= a.max[0] &&
  b.min[1] <= a.max[1] &&
  b.min[2] <= a.max[2];

export const contains = ({ min, max }: Box, point: ReadonlyVec3): boolean =>
  point[0] >= min[0] &&
  point[0] <= max[0] &&
  point[1] >= min[1] &&
  point[1] <= max[1] &&
  point[2] >= min[2] &&
  point[2] <= max[2];

/** From a point to the nearest part of the box; 0 inside it. */
export function distanceToBox(point: ReadonlyVec3, { min, max }: Box): number {
  let squared = 0;
  for (let axis = 0; axis < 3; axis++) {
    const gap = Math.max(min[axis] - point[axis], point[axis] - max[axis], 0);
    squared += gap * gap;
  }
  return Math.sqrt(squared);
}

/** Visits the coordinates of every cube, in a world-aligned grid of cubes of this size, that the box touches. */
export function forEachCell({ min, max }: Box, size: number, visit: (x: number, y: number, z: number) => void): void {
  for (let z = Math.floor(min[2] / size); z * size <= max[2]; z++) {
    for (let y = Math.floor(min[1] / size); y * size <= max[1]; y++) {
      for (let x = Math.floor(min[0] / size); x * size <= max[0]; x++) visit(x, y, z);
    }
  }
}

/** The bounding box of points listed as x, y, z. */
export function boundsOf(points: ArrayLike<number>): Box {
  const [min, max] = [perAxis(() => Infinity), perAxis(() => -Infinity)];
  for (let axis = 0; axis < 3; axis++) {
    for (let n = axis; n < points.length; n += 3) {
      if (points[n] < min[axis]) min[axis] = points[n];
      if (points[n] > max[axis]) max[axis] = points[n];
    }
  }
  return { min, max };
}
