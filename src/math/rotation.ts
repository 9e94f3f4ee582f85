import { cos, sin } from './trigonometry.js';
import { perAxis, type ReadonlyVec3, type Vec3 } from './vector.js';

/** Where a turned thing's own x, y and z axes point. */
export type Axes = readonly [ReadonlyVec3, ReadonlyVec3, ReadonlyVec3];

const UNTURNED: Axes = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];

/** Rounding to this makes quarter turns exact. */
const STEPS = 0x100_0000_0000;
const sineAndCosine = (radians: number) => [sin(radians), cos(radians)].map((part) => Math.round(part * STEPS) / STEPS);

/**
 * For [yaw, pitch, roll] in radians. As with a `Transform`, the nose is along -z: yaw turns it toward +x, and pitch
 * raises it. Roll then lowers the right side.
 */
export function axesOf(rotation: ReadonlyVec3 | undefined): Axes {
  if (!rotation) return UNTURNED;
  const [[sinYaw, cosYaw], [sinPitch, cosPitch], [sinRoll, cosRoll]] = rotation.map(sineAndCosine);
  const right = [cosYaw, 0, sinYaw];
  const up = [-sinYaw * sinPitch, cosPitch, cosYaw * sinPitch];
  return [
    perAxis((axis) => cosRoll * right[axis] - sinRoll * up[axis]),
    perAxis((axis) => sinRoll * right[axis] + cosRoll * up[axis]),
    [-sinYaw * cosPitch, -sinPitch, cosYaw * cosPitch],
  ];
}

export function inverseOf(axes: Axes): Axes {
  const column = (axis: number) => perAxis((own) => axes[own][axis]);
  return [column(0), column(1), column(2)];
}

/** Half the extent, along the world's axes, of a turned box that reaches this far along its own. */
export const turnedReach = ([x, y, z]: Axes, reach: ReadonlyVec3): Vec3 =>
  perAxis((axis) => Math.abs(x[axis]) * reach[0] + Math.abs(y[axis]) * reach[1] + Math.abs(z[axis]) * reach[2]);
