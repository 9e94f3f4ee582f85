// Nodes that combine others. Each narrows its inputs' windows by what it knows so far (see field.ts).
import * as z from 'zod/mini';
import { numberIn, withDefault } from '../../validation/fields.js';
import { constantField, profileField, type Field, type Patch, type Wanted } from '../field.js';
import { float, wgslOf } from '../shader.js';
import { defineFieldNode, type NodeSchema } from './define-node.js';

/** Builds an operator's patch from its inputs' patches. */
type Joiner = (a: Patch, b: Patch) => Patch;
type Rule = Joiner & { readonly wgsl: (inputs: string[]) => string };

const defineRule = (wgsl: Rule['wgsl'], joiner: Joiner): Rule => Object.assign(joiner, { wgsl });

const combine = (a: Field, b: Field, rule: Rule): Field => ({
  cost: a.cost + b.cost,
  wgsl: wgslOf([a, b], rule.wgsl),
  over: (region) => rule(a.over(region), b.over(region)),
});

const combineAll = (fields: Field[], rule: Rule): Field =>
  fields.sort((a, b) => a.cost - b.cost).reduce((a, b) => combine(a, b, rule));

/** Lists the points whose first term leaves the sum undecided, with the second's windows. It settles the rest. */
function narrowSum(wanted: Wanted, out: Float64Array, min: number, max: number, narrowed: Wanted): Wanted {
  const { count, points, low, high } = wanted;
  const { points: keptPoints, low: keptLow, high: keptHigh } = narrowed;
  let kept = 0;
  for (let n = 0; n < count; n++) {
    const i = points[n];
    if (out[i] + max < low[i]) out[i] = -Infinity;
    else if (out[i] + min > high[i]) out[i] = Infinity;
    else {
      keptPoints[kept++] = i;
      keptLow[i] = low[i] - out[i];
      keptHigh[i] = high[i] - out[i];
    }
  }
  narrowed.count = kept;
  return narrowed;
}

function addValues({ count, points }: Wanted, values: Float64Array, out: Float64Array): void {
  for (let n = 0; n < count; n++) out[points[n]] += values[points[n]];
}

const add = defineRule(
  ([a, b]) => `(${a} + ${b})`,
  (a, b) => {
    const { min, max } = b;
    // Unless the first term alone can settle many points, as it does in a tall region.
    const addsDirectly = b.addTo && a.isExact && a.max - a.min < max - min;
    return {
      min: a.min + min,
      max: a.max + max,
      isExact: a.isExact && b.isExact,
      sample(batch, wanted, out) {
        if (wanted.count === 0) return;
        const { narrowed, values } = batch.borrow();
        a.sample(batch, a.isExact ? wanted : narrowed.widen(wanted, -max, -min), out);
        if (addsDirectly) b.addTo(batch, wanted, out);
        else {
          const undecided = b.isExact ? wanted : narrowSum(wanted, out, min, max, narrowed);
          b.sample(batch, undecided, values);
          addValues(undecided, values, out);
        }
        batch.giveBack();
      },
    };
  },
);

/** Terms that vary with height alone are merged first, so that together they cost one pass. */
export function sumOf(terms: Field[]): Field {
  const byHeight = terms.filter(({ profile }) => profile);
  if (byHeight.length < 2) return combineAll(terms, add);
  const merged = profileField(
    (y) => byHeight.reduce((total, term) => total + term.profile!(y), 0),
    (region) =>
      byHeight.map((term) => term.over(region)).reduce(([low, high], { min, max }) => [low + min, high + max], [0, 0]),
    wgslOf(byHeight, (terms) => `(${terms.join(' + ')})`),
  );
  return combineAll([merged, ...terms.filter(({ profile }) => !profile)], add);
}

/** Zero times an unbounded end is zero. */
export const times = (a: number, b: number): number => (a === 0 || b === 0 ? 0 : a * b);

const multiply = defineRule(
  ([a, b]) => `(${a} * ${b})`,
  (a, b) => {
    const corners = [times(a.min, b.min), times(a.min, b.max), times(a.max, b.min), times(a.max, b.max)];
    return {
      min: Math.min(...corners),
      max: Math.max(...corners),
      isExact: b.isExact,
      sample(batch, wanted, out) {
        const { count, points, low, high } = wanted;
        const { narrowed, values } = batch.borrow();
        a.sample(batch, a.isExact ? wanted : narrowed.widen(wanted, -Infinity, Infinity), out);
        narrowed.count = 0;
        for (let n = 0; n < count; n++) {
          const i = points[n];
          const factor = out[i];
          if (factor > 0) narrowed.add(i, low[i] / factor, high[i] / factor);
          else if (factor < 0) narrowed.add(i, high[i] / factor, low[i] / factor);
        }
        b.sample(batch, narrowed, values);
        for (let n = 0; n < narrowed.count; n++) out[narrowed.points[n]] *= values[narrowed.points[n]];
        batch.giveBack();
      },
    };
  },
);

function negate(field: Field): Field {
  return {
    cost: field.cost,
    wgsl: wgslOf([field], ([value]) => `(-${value})`),
    over(region) {
      const patch = field.over(region);
      return {
        min: -patch.max,
        max: -patch.min,
        isExact: patch.isExact,
        sample(batch, wanted, out) {
          const { count, points, low, high } = wanted;
          const { narrowed } = batch.borrow();
          narrowed.count = 0;
          if (!patch.isExact)
            for (let n = 0; n < count; n++) narrowed.add(points[n], -high[points[n]], -low[points[n]]);
          patch.sample(batch, patch.isExact ? wanted : narrowed, out);
          for (let n = 0; n < count; n++) out[points[n]] = -out[points[n]];
          batch.giveBack();
        },
      };
    },
  };
}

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

const leastSize = ({ min, max }: Patch): number => Math.max(min, -max, 0);
const greatestSize = ({ min, max }: Patch): number => Math.max(max, -min);
const hypotenuse = (a: number, b: number): number => Math.sqrt(a * a + b * b);

const vectorLength = defineRule(
  ([a, b]) => `length(vec2f(${a}, ${b}))`,
  (a, b) => ({
    min: hypotenuse(leastSize(a), leastSize(b)),
    max: hypotenuse(greatestSize(a), greatestSize(b)),
    sample(batch, { count, points, high }, out) {
      const { narrowed, values } = batch.borrow();
      narrowed.count = 0;
      for (let n = 0; n < count; n++) {
        const i = points[n];
        if (high[i] >= 0) narrowed.add(i, -high[i], high[i]);
        else out[i] = Infinity;
      }
      a.sample(batch, narrowed, out);
      const asked = narrowed.count;
      narrowed.count = 0;
      for (let n = 0; n < asked; n++) {
        const i = narrowed.points[n];
        if (Math.abs(out[i]) <= high[i]) narrowed.add(i, -high[i], high[i]);
        else out[i] = Infinity;
      }
      b.sample(batch, narrowed, values);
      for (let n = 0; n < narrowed.count; n++) {
        const i = narrowed.points[n];
        out[i] = hypotenuse(out[i], values[i]);
      }
      batch.giveBack();
    },
  }),
);

const inputs = (node: NodeSchema) => z.array(node).check(z.minLength(1));
const smooth = withDefault(numberIn(0, 1000), 0);

export const sum = defineFieldNode({
  name: 'sum',
  parameters: (node) => ({ of: inputs(node) }),
  compile: ({ of }, { compile }) => sumOf(of.map(compile)),
});

export const product = defineFieldNode({
  name: 'product',
  parameters: (node) => ({ of: inputs(node) }),
  compile: ({ of }, { compile }) => combineAll(of.map(compile), multiply),
});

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

/** Rock within `radius` of where all its inputs are zero: a sheet for one input, winding tubes for two. */
export const tubes = defineFieldNode({
  name: 'tubes',
  parameters: (node) => ({ of: inputs(node), radius: node }),
  compile({ of, radius }, { compile }) {
    const parts = of.map(compile);
    const offset = combineAll(parts.length > 1 ? parts : [constantField(0), ...parts], vectorLength);
    return sumOf([compile(radius), negate(offset)]);
  },
});
