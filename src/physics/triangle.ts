import { along, clamp, cross, distance, dot, subtract, type ReadonlyVec3, type Vec3 } from '../math/vector.js';

function closestOnSegment(point: ReadonlyVec3, start: ReadonlyVec3, end: ReadonlyVec3): Vec3 {
  const span = subtract(end, start);
  return along(start, span, clamp(dot(subtract(point, start), span) / (dot(span, span) || 1), 0, 1));
}

export function closestOnTriangle(point: ReadonlyVec3, a: ReadonlyVec3, b: ReadonlyVec3, c: ReadonlyVec3): Vec3 {
  const normal = cross(subtract(b, a), subtract(c, a));
  let closest: Vec3 | undefined;
  for (const [start, end] of [
    [a, b],
    [b, c],
    [c, a],
  ]) {
    const isInsideEdge = dot(cross(subtract(end, start), subtract(point, start)), normal) > 0;
    if (isInsideEdge) continue;
    const onEdge = closestOnSegment(point, start, end);
    if (!closest || distance(point, onEdge) < distance(point, closest)) closest = onEdge;
  }
  return closest ?? along(point, normal, -dot(subtract(point, a), normal) / dot(normal, normal));
}
