import type { MeshBuilder } from './surface.js';

/** How far an edge's middle is moved toward its ends' tangent planes. A half puts it on the arc that they touch. */
const BULGE = 0.5;

/**
 * Splits each triangle in four, and curves the edges by the normals at their ends. An edge depends on its ends alone,
 * so the meshes of two tiles still meet.
 */
export function subdivide(mesh: MeshBuilder): void {
  const { positions, normals, traits, covers } = mesh;
  const count = covers.length;
  const middles = new Map<number, number>();

  function addMiddle(a: number, b: number): number {
    const mean = (values: number[], axis: number) => (values[3 * a + axis] + values[3 * b + axis]) / 2;
    let [riseA, riseB, square] = [0, 0, 0];
    for (let axis = 0; axis < 3; axis++) {
      const half = (positions[3 * b + axis] - positions[3 * a + axis]) / 2;
      riseA -= half * normals[3 * a + axis];
      riseB += half * normals[3 * b + axis];
      square += mean(normals, axis) * mean(normals, axis);
    }
    for (let axis = 0; axis < 3; axis++) {
      const lift = (riseA * normals[3 * a + axis] + riseB * normals[3 * b + axis]) / 2;
      positions.push(mean(positions, axis) + BULGE * lift);
      normals.push(square > 0 ? mean(normals, axis) / Math.sqrt(square) : normals[3 * a + axis]);
      traits.push(mean(traits, axis));
    }
    return covers.push((covers[a] + covers[b]) / 2) - 1;
  }

  function middleOf(a: number, b: number): number {
    const key = Math.min(a, b) * count + Math.max(a, b);
    return middles.get(key) ?? middles.set(key, addMiddle(a, b)).get(key)!;
  }

  for (const indices of [mesh.indices, mesh.buried]) {
    const whole = indices.splice(0);
    for (let at = 0; at < whole.length; at += 3) {
      const [a, b, c] = [whole[at], whole[at + 1], whole[at + 2]];
      const [ab, bc, ca] = [middleOf(a, b), middleOf(b, c), middleOf(c, a)];
      indices.push(a, ab, ca, b, bc, ab, c, ca, bc, ab, bc, ca);
    }
  }
}
