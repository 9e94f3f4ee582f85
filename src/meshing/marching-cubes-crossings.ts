/** Lists what the surface crosses in one slice of constant z, so that later loops run over work and nothing else. */
import type { Grid } from './marching-cubes-input.js';
import { Scratch } from './marching-cubes-scratch.js';
import { signsFrom } from './marching-cubes-signs.js';

/** Cells and edges are named by the spot of their lowest sample, x + nx * y. */
export interface Crossings {
  /** Pairs of spot and case. */
  cells: Int32Array;
  cellCount: number;
  /** The spots of the edges along x, y and z: three lists, each starting a slice's length after the last. */
  edges: Int32Array;
  edgeCounts: [number, number, number];
}

const cellList = new Scratch(Int32Array);
const edgeLists = new Scratch(Int32Array);

export const createCrossings = ({ nx, ny }: Grid): Crossings => ({
  cells: cellList.reserve(2 * nx * ny),
  cellCount: 0,
  edges: edgeLists.reserve(3 * nx * ny),
  edgeCounts: [0, 0, 0],
});

/** The y of a spot. Multiplying is quicker than dividing; the half keeps rounding away from whole numbers. */
export const rowOf = (spot: number, inverseWidth: number): number => ((spot + 0.5) * inverseWidth) | 0;

export function findCrossings(grid: Grid, signs: Int32Array, z: number, found: Crossings): void {
  const { nx, ny, nz, padding } = grid;
  const { cells, edges } = found;
  const slice = nx * ny;
  const inverseWidth = 1 / nx;
  const lastX = nx - 1 - padding;
  const lastY = ny - 1 - padding;
  const reachesZ = z < nz - 1 - padding ? 1 : 0;
  const endSpot = (lastY + 1) * nx;
  let cellCount = 0;
  let xEnd = 0;
  let yEnd = slice;
  let zEnd = 2 * slice;

  for (let firstSpot = padding * nx; firstSpot < endSpot; firstSpot += 32) {
    // Bit n of `cornerK` is corner K of the cell at firstSpot + n.
    const near = z * slice + firstSpot;
    const far = near + reachesZ * slice;
    const corner0 = signsFrom(signs, near);
    const corner1 = signsFrom(signs, near + 1);
    const corner2 = signsFrom(signs, near + nx + 1);
    const corner3 = signsFrom(signs, near + nx);
    const corner4 = signsFrom(signs, far);
    const corner5 = signsFrom(signs, far + 1);
    const corner6 = signsFrom(signs, far + nx + 1);
    const corner7 = signsFrom(signs, far + nx);
    const anyRock = corner0 | corner1 | corner2 | corner3 | corner4 | corner5 | corner6 | corner7;
    const allRock = corner0 & corner1 & corner2 & corner3 & corner4 & corner5 & corner6 & corner7;

    for (let crossed = anyRock & ~allRock; crossed !== 0; crossed &= (crossed - 1) | 0) {
      const bit = 31 - Math.clz32(crossed & (-crossed | 0));
      const spot = firstSpot + bit;
      const y = rowOf(spot, inverseWidth);
      const x = spot - Math.imul(y, nx);
      if (x < padding || x > lastX || y > lastY) continue;
      const solidCorners =
        ((corner0 >>> bit) & 1) |
        (((corner1 >>> bit) & 1) << 1) |
        (((corner2 >>> bit) & 1) << 2) |
        (((corner3 >>> bit) & 1) << 3) |
        (((corner4 >>> bit) & 1) << 4) |
        (((corner5 >>> bit) & 1) << 5) |
        (((corner6 >>> bit) & 1) << 6) |
        (((corner7 >>> bit) & 1) << 7);

      // A sample on a far border starts no cell, but still has its edges along that border.
      const reachesX = (x - lastX) >>> 31;
      const reachesY = (y - lastY) >>> 31;
      // Always writing, and advancing only on a crossing, avoids branches that the processor cannot predict.
      edges[xEnd] = edges[yEnd] = edges[zEnd] = cells[2 * cellCount] = spot;
      cells[2 * cellCount + 1] = solidCorners;
      xEnd += (solidCorners ^ (solidCorners >> 1)) & reachesX;
      yEnd += (solidCorners ^ (solidCorners >> 3)) & reachesY;
      zEnd += (solidCorners ^ (solidCorners >> 4)) & reachesZ;
      cellCount += reachesX & reachesY & reachesZ;
    }
  }
  found.cellCount = cellCount;
  found.edgeCounts[0] = xEnd;
  found.edgeCounts[1] = yEnd - slice;
  found.edgeCounts[2] = zEnd - 2 * slice;
}
