/** x, y, z. In the world these are metres, with y up. */
export type Vec3 = [number, number, number];
/** What functions take, since they change no vector that they are given. */
export type ReadonlyVec3 = Readonly<Vec3>;

/** `a + b`, as a new vector. */
export const add = (a: ReadonlyVec3, b: ReadonlyVec3): Vec3 => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
/** `a - b`, as a new vector: the way from `b` to `a`. */
export const subtract = (a: ReadonlyVec3, b: ReadonlyVec3): Vec3 => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
/** Each part times the factor, as a new vector. */
export const scale = (a: ReadonlyVec3, factor: number): Vec3 => [a[0] * factor, a[1] * factor, a[2] * factor];
/** For unit vectors, the cosine of the angle between them. */
export const dot = (a: ReadonlyVec3, b: ReadonlyVec3): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
/** Euclidean, and the same in every engine, which `Math.hypot` is not. */
export const length = (a: ReadonlyVec3): number => Math.sqrt(dot(a, a));

/** Euclidean, between two points. It allocates nothing. */
export function distance(a: ReadonlyVec3, b: ReadonlyVec3): number {
  const x = a[0] - b[0];
  const y = a[1] - b[1];
  const z = a[2] - b[2];
  return Math.sqrt(x * x + y * y + z * z);
}

/** The point `amount` times `direction` away from `from`. */
export const along = (from: ReadonlyVec3, direction: ReadonlyVec3, amount: number): Vec3 =>
  add(from, scale(direction, amount));

/** The unit vector of the same direction. A zero vector gives NaN. */
export const normalize = (a: ReadonlyVec3): Vec3 => scale(a, 1 / length(a));

/** Builds a vector one axis at a time. */
export const perAxis = (value: (axis: number) => number): Vec3 => [value(0), value(1), value(2)];

/** For one number, not a vector. If `low` is above `high`, it gives `high`. */
export const clamp = (value: number, low: number, high: number): number => Math.min(high, Math.max(low, value));

/** For numbers, not vectors: `from` at a `share` of 0, and `to` at 1. */
export const mix = (from: number, to: number, share: number): number => from + (to - from) * share;

/** Right-handed: x crossed with y is z. */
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
