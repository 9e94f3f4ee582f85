// Orientations as unit quaternions, x, y, z and w, and as the yaw, pitch and roll of rotation.ts.
import { axesOf } from './rotation.js';
import { atan2 } from './trigonometry.js';
import type { ReadonlyVec3, Vec3 } from './vector.js';

export type Quaternion = readonly [x: number, y: number, z: number, w: number];

/** Writes where a turned thing's own x, y and z axes point, three numbers each. */
export function writeAxes(x: number, y: number, z: number, w: number, axes: Float64Array): Float64Array {
  axes[0] = 1 - 2 * (y * y + z * z);
  axes[1] = 2 * (x * y + z * w);
  axes[2] = 2 * (x * z - y * w);
  axes[3] = 2 * (x * y - z * w);
  axes[4] = 1 - 2 * (x * x + z * z);
  axes[5] = 2 * (y * z + x * w);
  axes[6] = 2 * (x * z + y * w);
  axes[7] = 2 * (y * z - x * w);
  axes[8] = 1 - 2 * (x * x + y * y);
  return axes;
}

export function quaternionOf(rotation: ReadonlyVec3): Quaternion {
  const [right, up, back] = axesOf(rotation);
  // Each of these is four times the quaternion times one of its parts. The largest is the best conditioned.
  const candidates = [
    [1 + right[0] - up[1] - back[2], right[1] + up[0], right[2] + back[0], up[2] - back[1]],
    [right[1] + up[0], 1 - right[0] + up[1] - back[2], up[2] + back[1], back[0] - right[2]],
    [right[2] + back[0], up[2] + back[1], 1 - right[0] - up[1] + back[2], right[1] - up[0]],
    [up[2] - back[1], back[0] - right[2], right[1] - up[0], 1 + right[0] + up[1] + back[2]],
  ];
  const diagonal = candidates.map((parts, n) => parts[n]);
  const [x, y, z, w] = candidates[diagonal.indexOf(Math.max(...diagonal))];
  const size = Math.sqrt(x * x + y * y + z * z + w * w);
  return [x / size, y / size, z / size, w / size];
}

/** With the nose this nearly upright, yaw and roll are one turn, and it is all called yaw. */
const isUpright = (axes: Float64Array): boolean => axes[6] * axes[6] + axes[8] * axes[8] < 1e-16;

export const yawOf = (axes: Float64Array): number =>
  isUpright(axes) ? atan2(axes[2], axes[0]) : atan2(-axes[6], axes[8]);
export const pitchOf = (axes: Float64Array): number =>
  atan2(-axes[7], Math.sqrt(axes[6] * axes[6] + axes[8] * axes[8]));

export function anglesOf(quaternion: Quaternion): Vec3 {
  const axes = writeAxes(...quaternion, new Float64Array(9));
  return [yawOf(axes), pitchOf(axes), isUpright(axes) ? 0 : atan2(-axes[1], axes[4])];
}
