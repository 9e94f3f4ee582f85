// Triangles are nine numbers each, in cells of a grid. `at` is where one begins.
import type { ReadonlyVec3 } from '../../math/vector.js';

/** Writes a normal, as long as twice the triangle's area. */
export function normalOf(corners: Float32Array, at: number, normal: Float64Array): void {
  for (let axis = 0; axis < 3; axis++) {
    const u = at + ((axis + 1) % 3),
      v = at + ((axis + 2) % 3);
    normal[axis] =
      (corners[u + 3] - corners[u]) * (corners[v + 6] - corners[v]) -
      (corners[v + 3] - corners[v]) * (corners[u + 6] - corners[u]);
  }
}

export const lowestOf = (corners: Float32Array, at: number): number =>
  Math.min(corners[at], corners[at + 3], corners[at + 6]);
export const highestOf = (corners: Float32Array, at: number): number =>
  Math.max(corners[at], corners[at + 3], corners[at + 6]);

/**
 * Visits the grid's lines along `axis` that pass within `margin` of a triangle, and a few more. `u` and `v` are their
 * places on the next two axes. It goes row by row, so that a long diagonal sliver does not cost its bounding box.
 */
export function forEachLineNear(
  corners: Float32Array,
  at: number,
  axis: number,
  size: ReadonlyVec3,
  margin: number,
  visit: (u: number, v: number) => void,
): void {
  const uAxis = (axis + 1) % 3,
    vAxis = (axis + 2) % 3;
  const lastRow = Math.min(highestOf(corners, at + vAxis) + margin, size[vAxis] - 1);
  for (let v = Math.max(Math.ceil(lowestOf(corners, at + vAxis) - margin), 0); v <= lastRow; v++) {
    let low = Infinity,
      high = -Infinity;
    for (let from = at + 6, to = at; to < at + 9; from = to, to += 3) {
      const start = corners[from + vAxis] - v;
      const rise = corners[to + vAxis] - corners[from + vAxis];
      if (Math.min(start, start + rise) > margin || Math.max(start, start + rise) < -margin) continue;
      const run = corners[to + uAxis] - corners[from + uAxis];
      const enters = rise === 0 ? 0 : run * Math.min(Math.max((-margin - start) / rise, 0), 1);
      const leaves = rise === 0 ? run : run * Math.min(Math.max((margin - start) / rise, 0), 1);
      low = Math.min(low, corners[from + uAxis] + Math.min(enters, leaves));
      high = Math.max(high, corners[from + uAxis] + Math.max(enters, leaves));
    }
    const last = Math.min(high + margin, size[uAxis] - 1);
    for (let u = Math.max(Math.ceil(low - margin), 0); u <= last; u++) visit(u, v);
  }
}

/** From a point, measured from a segment's start, to that segment. */
function squaredToSegment(x: number, y: number, z: number, runX: number, runY: number, runZ: number): number {
  const along = x * runX + y * runY + z * runZ;
  const squared = x * x + y * y + z * z;
  if (along <= 0) return squared;
  const span = runX * runX + runY * runY + runZ * runZ;
  return along >= span ? squared - 2 * along + span : squared - (along * along) / span;
}

export function squaredToTriangle(corners: Float32Array, at: number, x: number, y: number, z: number): number {
  const bx = corners[at + 3] - corners[at],
    by = corners[at + 4] - corners[at + 1],
    bz = corners[at + 5] - corners[at + 2];
  const cx = corners[at + 6] - corners[at],
    cy = corners[at + 7] - corners[at + 1],
    cz = corners[at + 8] - corners[at + 2];
  x -= corners[at];
  y -= corners[at + 1];
  z -= corners[at + 2];
  const bb = bx * bx + by * by + bz * bz,
    bc = bx * cx + by * cy + bz * cz,
    cc = cx * cx + cy * cy + cz * cz;
  const onB = x * bx + y * by + z * bz,
    onC = x * cx + y * cy + z * cz;
  // The barycentric weights of the point's foot on the plane, times `whole`. Only an edge that it lies beyond can be nearest.
  const whole = bb * cc - bc * bc;
  const weightB = cc * onB - bc * onC,
    weightC = bb * onC - bc * onB;
  const isLine = whole <= 1e-12 * bb * cc;
  let squared = Infinity;
  if (weightC < 0 || isLine) squared = squaredToSegment(x, y, z, bx, by, bz);
  if (weightB < 0 || isLine) squared = Math.min(squared, squaredToSegment(x, y, z, cx, cy, cz));
  if (weightB + weightC > whole || isLine)
    squared = Math.min(squared, squaredToSegment(x - bx, y - by, z - bz, cx - bx, cy - by, cz - bz));
  if (squared === Infinity) squared = x * x + y * y + z * z - (weightB * onB + weightC * onC) / whole;
  return Math.max(squared, 0);
}
