// What the nodes that combine others share. Each narrows its inputs' windows by what it knows so far (see field.ts).
import * as z from 'zod/mini';
import type { Field, Patch } from '../field.js';
import { wgslOf } from '../shader.js';
import type { NodeSchema } from './define-node.js';

const MAX_INPUTS = 2000;

export const inputs = (node: NodeSchema) => z.array(node).check(z.minLength(1), z.maxLength(MAX_INPUTS));

/** Builds an operator's patch from its inputs' patches. */
type Joiner = (a: Patch, b: Patch) => Patch;
export type Rule = Joiner & { readonly wgsl: (inputs: string[]) => string };

export const defineRule = (wgsl: Rule['wgsl'], joiner: Joiner): Rule => Object.assign(joiner, { wgsl });

const combine = (a: Field, b: Field, rule: Rule): Field => ({
  cost: a.cost + b.cost,
  wgsl: wgslOf([a, b], rule.wgsl),
  over: (region) => rule(a.over(region), b.over(region)),
});

export const combineAll = (fields: Field[], rule: Rule): Field =>
  fields.sort((a, b) => a.cost - b.cost).reduce((a, b) => combine(a, b, rule));

export function negate(field: Field): Field {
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
