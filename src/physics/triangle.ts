// Written out in scalars: it runs hundreds of times a tick while a hull scrapes along rock.
import { clamp, type ReadonlyVec3 } from '../math/vector.js';
import type { Mesh } from '../meshing/marching-cubes.js';

/**
 * The distance from a point to the triangle that begins at index `first`. `offset` receives the vector from the
 * triangle's nearest point to that point.
 */
export function distanceToTriangle(
  { positions, indices }: Pick<Mesh, 'positions' | 'indices'>,
  first: number,
  point: ReadonlyVec3,
  offset: Float64Array,
): number {
  const px = point[0];
  const py = point[1];
  const pz = point[2];
  const a = 3 * indices[first];
  const b = 3 * indices[first + 1];
  const c = 3 * indices[first + 2];
  const ux = positions[b] - positions[a];
  const uy = positions[b + 1] - positions[a + 1];
  const uz = positions[b + 2] - positions[a + 2];
  const vx = positions[c] - positions[a];
  const vy = positions[c + 1] - positions[a + 1];
  const vz = positions[c + 2] - positions[a + 2];
  const nx = uy * vz - uz * vy;
  const ny = uz * vx - ux * vz;
  const nz = ux * vy - uy * vx;

  let nearest = Infinity;
  for (let edge = 0; edge < 3; edge++) {
    const start = edge === 0 ? a : edge === 1 ? b : c;
    const end = edge === 0 ? b : edge === 1 ? c : a;
    // Along the edge, and from its start to the point.
    const ex = positions[end] - positions[start];
    const ey = positions[end + 1] - positions[start + 1];
    const ez = positions[end + 2] - positions[start + 2];
    const rx = px - positions[start];
    const ry = py - positions[start + 1];
    const rz = pz - positions[start + 2];
    const isInsideEdge = (ey * rz - ez * ry) * nx + (ez * rx - ex * rz) * ny + (ex * ry - ey * rx) * nz > 0;
    if (isInsideEdge) continue;
    const share = clamp((rx * ex + ry * ey + rz * ez) / (ex * ex + ey * ey + ez * ez || 1), 0, 1);
    const dx = px - (positions[start] + ex * share);
    const dy = py - (positions[start + 1] + ey * share);
    const dz = pz - (positions[start + 2] + ez * share);
    if (Math.sqrt(dx * dx + dy * dy + dz * dz) < nearest) nearest = keep(offset, dx, dy, dz);
  }
  if (nearest < Infinity) return nearest;

  const height = (px - positions[a]) * nx + (py - positions[a + 1]) * ny + (pz - positions[a + 2]) * nz;
  const drop = -height / (nx * nx + ny * ny + nz * nz);
  return keep(offset, px - (px + nx * drop), py - (py + ny * drop), pz - (pz + nz * drop));
}

/** Stores a vector, and gives its length. */
function keep(offset: Float64Array, x: number, y: number, z: number): number {
  offset[0] = x;
  offset[1] = y;
  offset[2] = z;
  return Math.sqrt(x * x + y * y + z * z);
}
