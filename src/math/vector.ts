/** x, y, z. In the world these are metres, with y up. */
export type Vec3 = [number, number, number];
export type ReadonlyVec3 = Readonly<Vec3>;

export const add = (a: ReadonlyVec3, b: ReadonlyVec3): Vec3 => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
export const subtract = (a: ReadonlyVec3, b: ReadonlyVec3): Vec3 => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
export const scale = (a: ReadonlyVec3, factor: number): Vec3 => [a[0] * factor, a[1] * factor, a[2] * factor];
export const dot = (a: ReadonlyVec3, b: ReadonlyVec3): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const length = (a: ReadonlyVec3): number => Math.sqrt(dot(a, a));

export function distance(a: ReadonlyVec3, b: ReadonlyVec3): number {
  const x = a[0] - b[0];
  const y = a[1] - b[1];
  const z = a[2] - b[2];
  return Math.sqrt(x * x + y * y + z * z);
}

/** The point `amount` times `direction` away from `from`. */
export const along = (from: ReadonlyVec3, direction: ReadonlyVec3, amount: number): Vec3 =>
  add(from, scale(direction, amount));

export const normalize = (a: ReadonlyVec3): Vec3 => scale(a, 1 / length(a));

/** Builds a vector one axis at a time. */
export const perAxis = (value: (axis: number) => number): Vec3 => [value(0), value(1), value(2)];

export const clamp = (value: number, low: number, high: number): number => Math.min(high, Math.max(low, value));

export const cross = (a: ReadonlyVec3, b: ReadonlyVec3): Vec3 => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];

/** Rises from 0 at 0 to 1 at 1 with no kink, and is flat outside. */
export function smoothstep(amount: number): number {
  const t = clamp(amount, 0, 1);
  return t * t * (3 - 2 * t);
}
