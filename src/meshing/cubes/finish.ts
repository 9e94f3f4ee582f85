/** The options that are applied to a finished mesh, for cubes and tetrahedra alike. */
import type { Grid, Placement } from './input.js';
import { allocateMesh, type Mesh } from './surface.js';

/** The same triangles, each with three vertices of its own that carry its normal. */
function toFacets(smooth: Mesh, into: ArrayBuffer | undefined): Mesh {
  const count = smooth.indices.length;
  const { positions, normals, indices } = allocateMesh(count, count, into);

  for (let vertex = 0; vertex < count; vertex++) {
    const source = 3 * smooth.indices[vertex];
    for (let axis = 0; axis < 3; axis++) positions[3 * vertex + axis] = smooth.positions[source + axis];
    indices[vertex] = vertex;
  }

  for (let at = 0; at < positions.length; at += 9) {
    const ax = positions[at + 3] - positions[at];
    const ay = positions[at + 4] - positions[at + 1];
    const az = positions[at + 5] - positions[at + 2];
    const bx = positions[at + 6] - positions[at];
    const by = positions[at + 7] - positions[at + 1];
    const bz = positions[at + 8] - positions[at + 2];
    const x = ay * bz - az * by;
    const y = az * bx - ax * bz;
    const z = ax * by - ay * bx;
    const length = Math.sqrt(x * x + y * y + z * z);
    // Far from the origin, rounding can leave a triangle no area, and so no normal of its own.
    const fallback = 3 * smooth.indices[at / 3];
    for (let corner = at; corner < at + 9; corner += 3) {
      normals[corner] = length > 0 ? x / length : smooth.normals[fallback];
      normals[corner + 1] = length > 0 ? y / length : smooth.normals[fallback + 1];
      normals[corner + 2] = length > 0 ? z / length : smooth.normals[fallback + 2];
    }
  }
  return { positions, normals, indices };
}

/** Takes a mesh from cells to the caller's units. Stretching an axis flattens slopes along it, so normals shrink there. */
function place({ positions, normals }: Mesh, { spacing, origin }: Placement): void {
  const least = Math.min(...spacing);
  const [stepX, stepY, stepZ] = spacing;
  const [startX, startY, startZ] = origin;
  for (let at = 0; at < positions.length; at += 3) {
    positions[at] = startX + stepX * positions[at];
    positions[at + 1] = startY + stepY * positions[at + 1];
    positions[at + 2] = startZ + stepZ * positions[at + 2];
  }
  if (stepX === stepY && stepY === stepZ) return;
  const [shrinkX, shrinkY, shrinkZ] = [least / stepX, least / stepY, least / stepZ];
  for (let at = 0; at < normals.length; at += 3) {
    const x = shrinkX * normals[at];
    const y = shrinkY * normals[at + 1];
    const z = shrinkZ * normals[at + 2];
    const inverseLength = 1 / Math.sqrt(x * x + y * y + z * z);
    normals[at] = x * inverseLength;
    normals[at + 1] = y * inverseLength;
    normals[at + 2] = z * inverseLength;
  }
}

/** `march` gives a smooth mesh in cells. Facets come before placing, where a far origin cannot blur their normals. */
export function applyOptions(grid: Grid, march: (grid: Grid, into: ArrayBuffer | undefined) => Mesh): Mesh {
  const { isFaceted, placement, into } = grid;
  const mesh = isFaceted ? toFacets(march(grid, undefined), into) : march(grid, into);
  if (placement) place(mesh, placement);
  return mesh;
}
