// Nodes that combine others. Each narrows its inputs' windows by what it knows so far (see field.ts).
import * as z from 'zod/mini';
import { numberIn, withDefault } from '../../validation/fields.js';
import { batchValues, constantField, profileField, Wanted, type Field, type Patch } from '../field.js';
import { float, wgslOf } from '../shader.js';
import { defineFieldNode, type NodeSchema } from './define-node.js';

/** Builds an operator's patch from its inputs' patches, with scratch space that lasts as long as the field. */
type Joiner = (a: Patch, b: Patch, narrowed: Wanted, second: Float64Array) => Patch;
type Rule = Joiner & { readonly wgsl: (inputs: string[]) => string };

const defineRule = (wgsl: Rule['wgsl'], joiner: Joiner): Rule => Object.assign(joiner, { wgsl });

function combine(a: Field, b: Field, rule: Rule): Field {
  const narrowed = new Wanted();
  const second = batchValues();
  return {
    cost: a.cost + b.cost,
    wgsl: wgslOf([a, b], rule.wgsl),
    over: (region) => rule(a.over(region), b.over(region), narrowed, second),
  };
}

const combineAll = (fields: Field[], rule: Rule): Field =>
  fields.sort((a, b) => a.cost - b.cost).reduce((a, b) => combine(a, b, rule));

/** Samples a patch with each window's ends moved by fixed amounts. */
function sampleWidened(patch: Patch, lowShift: number, highShift: number, narrowed: Wanted): Patch['sample'] {
  return (batch, { count, points, low, high }, out) => {
    narrowed.count = 0;
    for (let n = 0; n < count; n++) {
      const i = points[n];
      narrowed.add(i, low[i] + lowShift, high[i] + highShift);
    }
    patch.sample(batch, narrowed, out);
  };
}

const add = defineRule(
  ([a, b]) => `(${a} + ${b})`,
  (a, b, narrowed, second) => {
    const { min, max } = b;
    // Unless the first term alone can settle many points, as it does in a tall region.
    const addsDirectly = b.addTo && a.isExact && a.max - a.min < max - min;
    const sampleFirst = a.isExact ? a.sample : sampleWidened(a, -max, -min, narrowed);
    return {
      min: a.min + min,
      max: a.max + max,
      isExact: a.isExact && b.isExact,
      sample(batch, wanted, out) {
        const { count, points, low, high } = wanted;
        sampleFirst(batch, wanted, out);
        if (addsDirectly) return b.addTo(batch, wanted, out);
        if (b.isExact) {
          b.sample(batch, wanted, second);
          for (let n = 0; n < count; n++) out[points[n]] += second[points[n]];
          return;
        }
        narrowed.count = 0;
        for (let n = 0; n < count; n++) {
          const i = points[n];
          if (out[i] + max < low[i]) out[i] = -Infinity;
          else if (out[i] + min > high[i]) out[i] = Infinity;
          else narrowed.add(i, low[i] - out[i], high[i] - out[i]);
        }
        b.sample(batch, narrowed, second);
        for (let n = 0; n < narrowed.count; n++) out[narrowed.points[n]] += second[narrowed.points[n]];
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
  (a, b, narrowed, second) => {
    const corners = [times(a.min, b.min), times(a.min, b.max), times(a.max, b.min), times(a.max, b.max)];
    const sampleExactly = a.isExact ? a.sample : sampleWidened(a, -Infinity, Infinity, narrowed);
    return {
      min: Math.min(...corners),
      max: Math.max(...corners),
      isExact: b.isExact,
      sample(batch, wanted, out) {
        const { count, points, low, high } = wanted;
        sampleExactly(batch, wanted, out);
        narrowed.count = 0;
        for (let n = 0; n < count; n++) {
          const i = points[n];
          const factor = out[i];
          if (factor > 0) narrowed.add(i, low[i] / factor, high[i] / factor);
          else if (factor < 0) narrowed.add(i, high[i] / factor, low[i] / factor);
        }
        b.sample(batch, narrowed, second);
        for (let n = 0; n < narrowed.count; n++) out[narrowed.points[n]] *= second[narrowed.points[n]];
      },
    };
  },
);

/** Where bounds prune one side of an intersection or subtraction, two negations meet, and cancel. */
function negate(field: Field): Field {
  const flipped = new Wanted();
  return {
    cost: field.cost,
    wgsl: wgslOf([field], ([value]) => `(-${value})`),
    over(region) {
      const patch = field.over(region);
      if (patch.negated) return patch.negated;
      return {
        min: -patch.max,
        max: -patch.min,
        isExact: patch.isExact,
        negated: patch,
        sample(batch, wanted, out) {
          const { count, points, low, high } = wanted;
          flipped.count = 0;
          if (!patch.isExact) for (let n = 0; n < count; n++) flipped.add(points[n], -high[points[n]], -low[points[n]]);
          patch.sample(batch, patch.isExact ? wanted : flipped, out);
          for (let n = 0; n < count; n++) out[points[n]] = -out[points[n]];
        },
      };
    },
  };
}

/** The greater of two, with a fillet where they are within `smooth` of each other, which adds at most a quarter of it. */
function greater(smooth: number): Rule {
  const join = (a: number, b: number): number => {
    const overlap = smooth - Math.abs(a - b);
    return overlap > 0 ? Math.max(a, b) + (overlap * overlap) / (4 * smooth) : Math.max(a, b);
  };
  const margin = 1.25 * smooth;
  const wgsl = ([a, b]: string[]) => (smooth > 0 ? `smoothMax(${a}, ${b}, ${float(smooth)})` : `max(${a}, ${b})`);
  return defineRule(wgsl, (a, b, narrowed, second) => {
    if (a.min > b.max + smooth) return a;
    if (b.min > a.max + smooth) return b;
    const sampleFirst = sampleWidened(a, -margin, 0, narrowed);
    return {
      min: Math.max(a.min, b.min),
      max: join(a.max, b.max),
      sample(batch, wanted, out) {
        const { count, points, low, high } = wanted;
        sampleFirst(batch, wanted, out);
        narrowed.count = 0;
        for (let n = 0; n < count; n++) {
          const i = points[n];
          const matters = Math.max(low[i] - margin, out[i] - smooth);
          if (out[i] <= high[i] && b.max >= matters) narrowed.add(i, matters, high[i]);
        }
        b.sample(batch, narrowed, second);
        for (let n = 0; n < narrowed.count; n++) {
          const i = narrowed.points[n];
          out[i] = join(out[i], second[i]);
        }
      },
    };
  });
}

const lesserOf = (fields: Field[], smooth: number): Field => negate(combineAll(fields.map(negate), greater(smooth)));

const leastSize = ({ min, max }: Patch): number => Math.max(min, -max, 0);
const greatestSize = ({ min, max }: Patch): number => Math.max(max, -min);
const hypotenuse = (a: number, b: number): number => Math.sqrt(a * a + b * b);

const vectorLength = defineRule(
  ([a, b]) => `length(vec2f(${a}, ${b}))`,
  (a, b, narrowed, second) => ({
    min: hypotenuse(leastSize(a), leastSize(b)),
    max: hypotenuse(greatestSize(a), greatestSize(b)),
    sample(batch, { count, points, high }, out) {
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
      b.sample(batch, narrowed, second);
      for (let n = 0; n < narrowed.count; n++) {
        const i = narrowed.points[n];
        out[i] = hypotenuse(out[i], second[i]);
      }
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
  compile: ({ of, smooth }, { compile }) => combineAll(of.map(compile), greater(smooth)),
});

export const intersection = defineFieldNode({
  name: 'intersection',
  parameters: (node) => ({ of: inputs(node), smooth }),
  compile: ({ of, smooth }, { compile }) => lesserOf(of.map(compile), smooth),
});

export const subtraction = defineFieldNode({
  name: 'subtraction',
  parameters: (node) => ({ from: node, remove: node, smooth }),
  compile: ({ from, remove, smooth }, { compile }) =>
    negate(combineAll([negate(compile(from)), compile(remove)], greater(smooth))),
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
