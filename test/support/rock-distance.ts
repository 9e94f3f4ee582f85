import { cross, dot, length, subtract, along, clamp, distance } from '../../src/math/vector.js';

function toSegment(point, a, b) {
  const edge = subtract(b, a);
  return distance(point, along(a, edge, clamp(dot(subtract(point, a), edge) / dot(edge, edge), 0, 1)));
}

/** By the plane if the point is over the triangle, and else by its edges. */
export function toTriangle(point, [a, b, c]) {
  const normal = cross(subtract(b, a), subtract(c, a));
  const edges = [
    [a, b],
    [b, c],
    [c, a],
  ];
  return edges.every(([from, to]) => dot(cross(subtract(to, from), subtract(point, from)), normal) > 0)
    ? Math.abs(dot(subtract(point, a), normal)) / length(normal)
    : Math.min(...edges.map(([from, to]) => toSegment(point, from, to)));
}

/** Points along a path, at most `gap` metres apart. */
export const pointsAlong = (path, gap = 0.1) =>
  path.slice(1).flatMap((to, n) => {
    const count = Math.max(1, Math.ceil(distance(path[n], to) / gap));
    return Array.from({ length: count + 1 }, (_, step) => along(path[n], subtract(to, path[n]), step / count));
  });

export const leastClearance = (sim, points) =>
  points.reduce((least, point) => Math.min(least, sim.distanceToRock(...point, 4)), Infinity);

export const lengthOf = (path) => path.slice(1).reduce((sum, point, n) => sum + distance(point, path[n]), 0);
