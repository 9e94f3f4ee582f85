import { cross, dot, subtract } from '../../src/math/vector.js';
import { vectorAt } from './mesh-checks.js';

function entersBox(from, direction, { origin, lod }) {
  let [near, far] = [0, Infinity];
  for (let axis = 0; axis < 3; axis++) {
    const ends = [-0.01, (32 << lod) + 0.01].map((side) => (origin[axis] + side - from[axis]) / direction[axis]);
    [near, far] = [Math.max(near, Math.min(...ends)), Math.min(far, Math.max(...ends))];
  }
  return near <= far;
}

/** The first triangle of any chunk's mesh along a ray, by Möller and Trumbore's test of every one. */
export function castAtMeshes(meshes, from, direction) {
  let hit = { distance: Infinity, mesh: undefined, vertex: -1 };
  for (const mesh of meshes.filter((each) => entersBox(from, direction, each))) {
    const { positions, indices } = mesh;
    const start = subtract(from, mesh.origin);
    for (let n = 0; n < indices.length; n += 3) {
      const a = vectorAt(positions, indices[n]);
      const toStart = subtract(start, a);
      const offLine = cross(toStart, direction);
      if (dot(offLine, offLine) > 4 << (2 * mesh.lod)) continue;
      const [ab, ac] = [1, 2].map((corner) => subtract(vectorAt(positions, indices[n + corner]), a));
      const [p, q] = [cross(direction, ac), cross(toStart, ab)];
      const [u, v, distance] = [dot(toStart, p), dot(direction, q), dot(ac, q)].map((part) => part / dot(ab, p));
      if (u >= 0 && v >= 0 && u + v <= 1 && distance > 0 && distance < hit.distance)
        hit = { distance, mesh, vertex: indices[n] };
    }
  }
  return hit;
}
