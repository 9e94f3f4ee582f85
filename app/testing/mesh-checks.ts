/** Measures of a triangle mesh that do not depend on how it was made. */
import { cross, dot, length, perAxis, subtract, type ReadonlyVec3, type Vec3 } from '../../src/math/vector.js';

/** Any indexed mesh. */
export interface Triangles {
  /** x, y and z for each vertex. */
  positions: ArrayLike<number>;
  /** Three vertices for each triangle. */
  indices: ArrayLike<number>;
}

export const vectorAt = (values: ArrayLike<number>, vertex: number): Vec3 =>
  perAxis((axis) => values[3 * vertex + axis]);

/** One mesh in world coordinates, in which vertices at exactly the same place are one vertex. */
export function weld(meshes: readonly (Triangles & { origin?: ArrayLike<number> })[]): Triangles {
  const positions: number[] = [];
  const indices: number[] = [];
  const vertexAtPlace = new Map<string, number>();
  for (const mesh of meshes) {
    for (let i = 0; i < mesh.indices.length; i++) {
      const place = perAxis((axis) => mesh.positions[3 * mesh.indices[i] + axis] + (mesh.origin?.[axis] ?? 0));
      const key = place.join();
      if (!vertexAtPlace.has(key)) vertexAtPlace.set(key, positions.push(...place) / 3 - 1);
      indices.push(vertexAtPlace.get(key)!);
    }
  }
  return { positions, indices };
}

const triangleVertices = ({ indices }: Triangles): Vec3[] =>
  Array.from({ length: indices.length / 3 }, (_, triangle) => vectorAt(indices, triangle));

export const triangleCorners = (mesh: Triangles): Vec3[][] =>
  triangleVertices(mesh).map((vertices) => vertices.map((vertex) => vectorAt(mesh.positions, vertex)));

/** Along the triangle's normal, and twice its area long. */
export const areaVector = ([a, b, c]: readonly ReadonlyVec3[]): Vec3 => cross(subtract(b, a), subtract(c, a));

const directedEdges = (mesh: Triangles): [number, number][] =>
  triangleVertices(mesh).flatMap((vertices) =>
    vertices.map((from, i): [number, number] => [from, vertices[(i + 1) % 3]]),
  );

/** The directed edges not used exactly once each way. A closed, consistently wound manifold has none. */
export function unpairedEdges(mesh: Triangles): [number, number][] {
  const edges = directedEdges(mesh);
  const uses = new Map<string, number>();
  for (const edge of edges) uses.set(edge.join(), (uses.get(edge.join()) ?? 0) + 1);
  return edges.filter(
    ([from, to]) => from === to || uses.get(`${from},${to}`) !== 1 || uses.get(`${to},${from}`) !== 1,
  );
}

/** How many triangles use the same three vertices as an earlier one, wound either way. */
export function repeatedTriangles(mesh: Triangles): number {
  const keys = triangleVertices(mesh).map((vertices) => vertices.sort((a, b) => a - b).join());
  return keys.length - new Set(keys).size;
}

/** Vertices - edges + triangles: 2 for each closed surface, less 2 for each handle. */
export function eulerNumber(mesh: Triangles): number {
  const edges = new Set(directedEdges(mesh).map(([from, to]) => `${Math.min(from, to)},${Math.max(from, to)}`));
  return new Set(Array.from(mesh.indices)).size - edges.size + mesh.indices.length / 3;
}

/** The volume inside a closed mesh: positive when its triangles face outward. */
export function signedVolume(mesh: Triangles): number {
  // Measuring from a vertex keeps precision far from the origin.
  const apex = vectorAt(mesh.positions, 0);
  return triangleCorners(mesh).reduce(
    (sum, corners) => sum + dot(subtract(corners[0], apex), areaVector(corners)) / 6,
    0,
  );
}

/** In the square of the mesh's unit. Each triangle counts once, whichever way it faces. */
export const surfaceArea = (mesh: Triangles): number =>
  triangleCorners(mesh).reduce((sum, corners) => sum + length(areaVector(corners)) / 2, 0);
