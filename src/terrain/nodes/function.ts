import type { Box } from '../../math/box.js';
import { refuse } from '../../validation/parse.js';
import { apply, LARGEST, type PointFunction } from '../expression.js';
import { COSTS, type Field } from './define-node.js';

/** Rock is where this is zero or more. It must give the same value for the same place, every time. */
export type DensityFunction = (x: number, y: number, z: number) => number;

export const SIGN_RULE = 'a number that is below 0 in water and above 0 in rock, as in isRock ? 1 : -1';

const limited = (value: number): number => (value > LARGEST ? LARGEST : value < -LARGEST ? -LARGEST : value);

/** Wraps a user's function. Without bounds, nothing can be skipped. */
export function functionField(
  name: string,
  density: DensityFunction,
  bounds: (box: Box) => readonly [min: number, max: number] = () => [-LARGEST, LARGEST],
): Field {
  function at(x: number, y: number, z: number): number {
    const value = density(x, y, z);
    if (typeof value === 'number' && !Number.isNaN(value)) return limited(value);
    return refuse(name, `density at (${x}, ${y}, ${z})`, value, typeof value === 'boolean' ? SIGN_RULE : 'a number');
  }
  function within(box: Box): PointFunction {
    const [min, max] = bounds(box).map(limited);
    return { min, max, at };
  }
  return { value: apply('external', [], { within }), cost: COSTS.plugin };
}
