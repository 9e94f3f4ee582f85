import { add, perAxis, type ReadonlyVec3 } from '../math/vector.js';
import { InputError } from '../validation/parse.js';
import { SIGN_RULE, type DensityFunction } from './nodes/function.js';
import { probePoints } from './slope.js';

const PROBES = 2048;
/** A field that takes no more values than this is a mask, or names kinds of block. */
const MOST_LEVELS = 16;
/** A field that is zero in this share of places was cut off there. */
const LEAST_ZERO_SHARE = 1 / 16;

/**
 * Refuses a density that uses zero for water, such as a mask of 1 and 0: zero is rock, so there would be no water at all.
 * One that is above zero everywhere is a solid world, and passes. `density` gives NaN where it has no answer.
 */
export function checkSign(density: DensityFunction, centers: readonly ReadonlyVec3[]): void {
  const offsets = probePoints(PROBES);
  const levels = new Set<number>();
  const zeros: ReadonlyVec3[] = [];
  for (const center of centers) {
    const whole = perAxis((axis) => Math.round(center[axis]));
    for (const place of [whole, ...offsets.map((offset) => add(whole, offset))]) {
      const value = density(...place);
      if (value < 0) return;
      if (value === 0) zeros.push(place);
      levels.add(value);
    }
  }
  if (zeros.length === 0) return;
  if (levels.size > MOST_LEVELS && zeros.length < LEAST_ZERO_SHARE * PROBES * centers.length) return;
  throw new InputError(
    `terrain: density is 0 or false at (${zeros[0].join(', ')}) and below 0 nowhere that was tried, ` +
      `so the world would be solid rock; expected ${SIGN_RULE}`,
  );
}
