// Nodes that treat their inputs as solids: each takes the greater or the lesser of two.
import { numberIn, withDefault } from '../../validation/fields.js';
import type { Patch, Wanted } from '../field.js';
import { float } from '../shader.js';
import { combineAll, defineRule, inputs, negate, type Rule } from './combine.js';
import { defineFieldNode } from './define-node.js';

/** The greater of two, with a fillet where they are within `smooth` of each other, which adds at most a quarter of it. */
function smoothMax(a: number, b: number, smooth: number): number {
  const overlap = smooth - Math.abs(a - b);
  const greater = a > b ? a : b;
  return overlap > 0 ? greater + (overlap * overlap) / (4 * smooth) : greater;
}

/** A value this many times `smooth` short of a window can still lift the other into it. */
const FILLET_REACH = 1.25;

/**
 * Lists the points at which a second input, of at most `best`, could change the greater of two. With a `sign` of -1 it
 * is the lesser of two, and all is mirrored.
 */
function narrowExtreme(
  wanted: Wanted,
  out: Float64Array,
  best: number,
  smooth: number,
  sign: number,
  narrowed: Wanted,
): void {
  const { count, points } = wanted;
  const [near, far] = sign > 0 ? [wanted.low, wanted.high] : [wanted.high, wanted.low];
  const [keptNear, keptFar] = sign > 0 ? [narrowed.low, narrowed.high] : [narrowed.high, narrowed.low];
  const keptPoints = narrowed.points;
  const margin = FILLET_REACH * smooth;
  let kept = 0;
  for (let n = 0; n < count; n++) {
    const i = points[n];
    const first = sign * out[i];
    if (first > sign * far[i]) continue;
    const floor = sign * near[i] - margin;
    const matters = first - smooth > floor ? first - smooth : floor;
    if (best < matters) continue;
    keptPoints[kept++] = i;
    keptNear[i] = sign * matters;
    keptFar[i] = far[i];
  }
  narrowed.count = kept;
}

function joinExtreme(
  { count, points }: Wanted,
  values: Float64Array,
  smooth: number,
  sign: number,
  out: Float64Array,
): void {
  for (let n = 0; n < count; n++) {
    const i = points[n];
    out[i] = sign * smoothMax(sign * out[i], sign * values[i], smooth);
  }
}

/** The greater of two for a `sign` of 1, and the lesser for -1. */
function extreme(sign: 1 | -1, smooth: number): Rule {
  const minus = sign > 0 ? '' : '-';
  const wgsl = ([a, b]: string[]) =>
    smooth > 0
      ? `(${minus}smoothMax(${minus}(${a}), ${minus}(${b}), ${float(smooth)}))`
      : `${sign > 0 ? 'max' : 'min'}(${a}, ${b})`;
  const worstOf = ({ min, max }: Patch) => (sign > 0 ? min : -max);
  const bestOf = ({ min, max }: Patch) => (sign > 0 ? max : -min);
  const [lowShift, highShift] = sign > 0 ? [-FILLET_REACH * smooth, 0] : [0, FILLET_REACH * smooth];
  return defineRule(wgsl, (a, b) => {
    if (worstOf(a) > bestOf(b) + smooth) return a;
    if (worstOf(b) > bestOf(a) + smooth) return b;
    const [worst, best] = [Math.max(worstOf(a), worstOf(b)), smoothMax(bestOf(a), bestOf(b), smooth)];
    const bestOfSecond = bestOf(b);
    return {
      min: sign > 0 ? worst : -best,
      max: sign > 0 ? best : -worst,
      sample(batch, wanted, out) {
        if (wanted.count === 0) return;
        const { narrowed, values } = batch.borrow();
        a.sample(batch, a.isExact || smooth === 0 ? wanted : narrowed.widen(wanted, lowShift, highShift), out);
        narrowExtreme(wanted, out, bestOfSecond, smooth, sign, narrowed);
        b.sample(batch, narrowed, values);
        joinExtreme(narrowed, values, smooth, sign, out);
        batch.giveBack();
      },
    };
  });
}

const smooth = withDefault(numberIn(0, 1000), 0);

export const union = defineFieldNode({
  name: 'union',
  parameters: (node) => ({ of: inputs(node), smooth }),
  compile: ({ of, smooth }, { compile }) => combineAll(of.map(compile), extreme(1, smooth)),
});

export const intersection = defineFieldNode({
  name: 'intersection',
  parameters: (node) => ({ of: inputs(node), smooth }),
  compile: ({ of, smooth }, { compile }) => combineAll(of.map(compile), extreme(-1, smooth)),
});

export const subtraction = defineFieldNode({
  name: 'subtraction',
  parameters: (node) => ({ from: node, remove: node, smooth }),
  compile: ({ from, remove, smooth }, { compile }) =>
    combineAll([compile(from), negate(compile(remove))], extreme(-1, smooth)),
});
