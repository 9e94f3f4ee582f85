import { add, along, cross, dot, perAxis, scale, type ReadonlyVec3, type Vec3 } from '../../math/vector.js';

/** An affine map: where it takes the x, y and z axes, and the origin. */
export type Transform = readonly [x: ReadonlyVec3, y: ReadonlyVec3, z: ReadonlyVec3, origin: ReadonlyVec3];

export const IDENTITY: Transform = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
  [0, 0, 0],
];
/** A quarter turn about x, so nothing is mirrored. */
export const Z_UP_TO_Y_UP: Transform = [
  [1, 0, 0],
  [0, 0, -1],
  [0, 1, 0],
  [0, 0, 0],
];

const turn = ([x, y, z]: Transform, by: ReadonlyVec3): Vec3 => along(along(scale(x, by[0]), y, by[1]), z, by[2]);

/** `inner` acts first. */
export const compose = (outer: Transform, inner: Transform): Transform => [
  turn(outer, inner[0]),
  turn(outer, inner[1]),
  turn(outer, inner[2]),
  add(turn(outer, inner[3]), outer[3]),
];

export const mirrors = ([x, y, z]: Transform): boolean => dot(x, cross(y, z)) < 0;

/** Scales, turns by a unit quaternion (x, y, z, w), then moves. */
export function fromParts(
  translation: readonly number[],
  [x, y, z, w]: readonly number[],
  factors: readonly number[],
): Transform {
  const axisOf = (axis: number) => {
    const twice = scale(cross([x, y, z], IDENTITY[axis]), 2);
    return scale(add(along(IDENTITY[axis], twice, w), cross([x, y, z], twice)), factors[axis]);
  };
  return [axisOf(0), axisOf(1), axisOf(2), perAxis((axis) => translation[axis])];
}

/** Points are listed as x, y, z. */
export function transformPoints([x, y, z, origin]: Transform, points: ArrayLike<number>): Float64Array {
  const moved = new Float64Array(points.length);
  for (let at = 0; at < points.length; at += 3) {
    for (let axis = 0; axis < 3; axis++) {
      moved[at + axis] = x[axis] * points[at] + y[axis] * points[at + 1] + z[axis] * points[at + 2] + origin[axis];
    }
  }
  return moved;
}
