// Nodes that do arithmetic on others.
import { constantField, profileField, type Field, type Patch, type Wanted } from '../field.js';
import { wgslOf } from '../shader.js';
import { combineAll, defineRule, inputs, negate } from './combine.js';
import { defineFieldNode } from './define-node.js';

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
