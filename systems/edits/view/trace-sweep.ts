import { along, distance, subtract, type ReadonlyVec3 } from '../../../src/math/vector.js';

/** A straight piece of a stroke. Without `from` it is a lone stamp. */
export interface Leg {
  from?: ReadonlyVec3;
  to: ReadonlyVec3;
}

/** Times that a sweep may be halved to follow the ground, so at most 4 legs. */
const MOST_SPLITS = 2;
const MOST_PROBES = 12;

/**
 * Joins two points on rock by legs that stay within `tolerance` metres of the rock in sight, and leaves a gap where
 * the rock jumps in depth. `seenToward` gives the rock that the eye sees in the direction of a point.
 */
export function traceSweep(
  from: ReadonlyVec3,
  to: ReadonlyVec3,
  tolerance: number,
  seenToward: (point: ReadonlyVec3) => ReadonlyVec3 | undefined,
  splits = MOST_SPLITS,
): Leg[] {
  const between = (share: number) => along(from, subtract(to, from), share);
  const gaps = Math.min(Math.ceil(distance(from, to) / tolerance), MOST_PROBES);
  const probes = Array.from({ length: Math.max(0, gaps - 1) }, (_, n) => between((n + 1) / gaps));
  const isOnRock = (probe: ReadonlyVec3) => {
    const seen = seenToward(probe);
    return seen !== undefined && distance(seen, probe) <= tolerance;
  };
  if (probes.every(isOnRock)) return [{ from, to }];

  const middle = splits > 0 && seenToward(between(0.5));
  if (!middle) return [{ to }];
  return [
    ...traceSweep(from, middle, tolerance, seenToward, splits - 1),
    ...traceSweep(middle, to, tolerance, seenToward, splits - 1),
  ];
}
