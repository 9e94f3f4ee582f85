import type { ReadonlyVec3 } from '../../../src/math/vector.js';

export type Density = (x: number, y: number, z: number) => number;

export const sampleGrid = ([nx, ny, nz]: ReadonlyVec3, density: Density): number[] =>
  Array.from({ length: nx * ny * nz }, (_, i) => density(i % nx, Math.floor(i / nx) % ny, Math.floor(i / (nx * ny))));

/** The same samples inside a layer of -1, so that the surface closes. */
export function insideEmptyBorder(samples: ArrayLike<number>, [nx, ny, nz]: ReadonlyVec3): [number[], ReadonlyVec3] {
  const size = [nx + 2, ny + 2, nz + 2] as const;
  const isBorder = (x: number, y: number, z: number) => Math.min(x, y, z) === 0 || x > nx || y > ny || z > nz;
  return [sampleGrid(size, (x, y, z) => (isBorder(x, y, z) ? -1 : samples[x - 1 + nx * (y - 1 + ny * (z - 1))])), size];
}

export const ball =
  (radius: number, [cx, cy, cz]: ReadonlyVec3): Density =>
  (x, y, z) =>
    radius - Math.sqrt((x - cx) ** 2 + (y - cy) ** 2 + (z - cz) ** 2);
