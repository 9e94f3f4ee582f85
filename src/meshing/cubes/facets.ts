import { allocateMesh, type Mesh } from './surface.js';

/** The same triangles, each with three vertices of its own that carry its normal. */
export function toFacets(smooth: Mesh, into: ArrayBuffer | undefined): Mesh {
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
