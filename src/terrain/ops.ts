// What a recipe node is written with. Each gives the bits that the same arithmetic gives in JavaScript.
import { refuse } from '../validation/parse.js';
import { apply, LARGEST, type Expression } from './expression.js';

export { fractal, ridged, type NoiseOptions } from './noise-settings.js';

/** The sample's place toward the east, in metres. */
export const x = apply('axis', [], 0);
/** The sample's height, in metres. Up is positive. */
export const y = apply('axis', [], 1);
/** The sample's place toward the south, in metres. */
export const z = apply('axis', [], 2);

type Inputs = [Expression, ...Expression[]];

/** From left to right. */
export const add = (...terms: Inputs): Expression => terms.reduce((a, b) => apply('add', [a, b]));

/** From left to right. An expression times itself is known never to be negative, which tightens its bounds. */
export const multiply = (...factors: Inputs): Expression =>
  factors.reduce((a, b) => (a === b ? apply('square', [a]) : apply('multiply', [a, b])));

/** For a density, swaps rock and water. */
export const negate = (a: Expression): Expression => (typeof a === 'number' ? -a : apply('negate', [a]));

/** A number is moved next to what it offsets, where the GPU can keep a coordinate's offset exact. */
export const subtract = (a: Expression, b: Expression): Expression =>
  typeof a === 'number' && typeof b !== 'number' ? negate(add(b, -a)) : add(a, negate(b));

/** Dividing by 0 gives 0. */
export const divide = (a: Expression, b: Expression): Expression => apply('divide', [a, b]);

/** Folds the negative half up. Of noise, it makes creases along the zero line. */
export const abs = (a: Expression): Expression => apply('absolute', [a]);
/** Rounds toward minus infinity. */
export const floor = (a: Expression): Expression => apply('floor', [a]);
/** 0 below 0. */
export const sqrt = (a: Expression): Expression => apply('squareRoot', [a]);
/** Hadal's `sin`, which is the same in every engine. */
export const sin = (radians: Expression): Expression => apply('sine', [radians]);
/** Hadal's `cos`, which is the same in every engine. */
export const cos = (radians: Expression): Expression => sin(add(radians, Math.PI / 2));

/** Of a vector with these parts. */
export const length = (...parts: Inputs): Expression =>
  (parts.length > 1 ? parts : [0, ...parts]).reduce((a, b) => apply('hypotenuse', [a, b]));

/** As `%`: it has the sign of `a`. */
export function remainder(a: Expression, period: number): Expression {
  if (!(period > 0 && period <= LARGEST)) refuse('ops', 'the period', period, 'a number above 0');
  return apply('remainder', [a], period);
}

function extreme(sign: 1 | -1, smooth: number, inputs: Inputs): Expression {
  if (!(smooth >= 0 && smooth <= LARGEST)) refuse('ops', 'smooth', smooth, 'a number, 0 or more');
  return inputs.reduce((a, b) => apply('extreme', [a, b], { sign, smooth }));
}

/** The greatest input. For densities, that is their union. */
export const max = (...inputs: Inputs): Expression => extreme(1, 0, inputs);
/** The least input. For densities, that is their intersection. */
export const min = (...inputs: Inputs): Expression => extreme(-1, 0, inputs);
/** With a fillet where two are within `smooth` of each other, which adds at most a quarter of it. */
export const smoothMax = (smooth: number, ...inputs: Inputs): Expression => extreme(1, smooth, inputs);
/** As `min`, with a fillet where two are within `smooth` of each other, which takes away at most a quarter of it. */
export const smoothMin = (smooth: number, ...inputs: Inputs): Expression => extreme(-1, smooth, inputs);
/** Keeps `a` from `low` to `high`. Where they cross, `high` wins. */
export const clamp = (a: Expression, low: Expression, high: Expression): Expression => min(max(a, low), high);

/** 1 from 0 up, and 0 below. */
export const step = (a: Expression): Expression => apply('step', [a]);

/** `from` where `by` is 0 or less, `to` where it is 1 or more, and a smooth step between. */
export const blend = (by: Expression, from: Expression, to: Expression): Expression =>
  apply('mix', [apply('smoothstep', [by]), from, to]);
