import type { ReadonlyVec3 } from './vector.js';

/** The signed distance to a box's surface, for a point at this offset from its centre; negative inside. */
export function boxDistance(dx: number, dy: number, dz: number, halfSize: ReadonlyVec3): number {
  const gapX = Math.abs(dx) - halfSize[0];
  const gapY = Math.abs(dy) - halfSize[1];
  const gapZ = Math.abs(dz) - halfSize[2];
  // Square corners rather than true distance: flat faces then stay exactly flat up to the edge.
  return Math.max(gapX, gapY, gapZ);
}
