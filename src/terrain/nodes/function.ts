import type { Box } from '../../math/box.js';
import { refuse } from '../../validation/parse.js';
import type { Field } from '../field.js';

/** Rock is where this is zero or more. It must give the same value for the same place, every time. */
export type DensityFunction = (x: number, y: number, z: number) => number;

export const SIGN_RULE = 'a number that is below 0 in water and above 0 in rock, as in isRock ? 1 : -1';

/** Infinities are read as this, so that operators can add them. */
const LARGEST = 1e100;

/** Wraps a user's function. Without bounds, nothing can be skipped. */
export function functionField(
  name: string,
  density: DensityFunction,
  bounds: (box: Box) => readonly [min: number, max: number] = () => [-LARGEST, LARGEST],
): Field {
  return {
    cost: 8,
    over({ box }) {
      const [min, max] = bounds(box);
      return {
        min,
        max,
        isExact: true,
        sample({ x, y, z }, { count, points }, out) {
          for (let n = 0; n < count; n++) {
            const i = points[n];
            const value = density(x[i], y[i], z[i]);
            if (typeof value !== 'number' || Number.isNaN(value)) {
              refuse(
                name,
                `density at (${x[i]}, ${y[i]}, ${z[i]})`,
                value,
                typeof value === 'boolean' ? SIGN_RULE : 'a number',
              );
            }
            out[i] = value > LARGEST ? LARGEST : value < -LARGEST ? -LARGEST : value;
          }
        },
      };
    },
  };
}
