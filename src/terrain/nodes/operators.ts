// Nodes that combine others.
import * as z from 'zod/mini';
import { coordinate, numberIn, withDefault } from '../../validation/fields.js';
import type { Expression } from '../expression.js';
import * as ops from '../ops.js';
import { COSTS, defineFieldNode, type Field, type NodeSchema } from './define-node.js';

const MAX_INPUTS = 2000;

const inputs = (node: NodeSchema) => z.array(node).check(z.minLength(1), z.maxLength(MAX_INPUTS));
const smooth = withDefault(numberIn(0, 1000), 0);

const negate = ({ value, cost }: Field): Field => ({ value: ops.negate(value), cost });

/** Cheapest first, so that a costly input is evaluated only where the others leave it something to decide. */
const combine = (fields: Field[], join: (a: Expression, b: Expression) => Expression): Field =>
  fields
    .toSorted((a, b) => a.cost - b.cost)
    .reduce((a, b) => ({ value: join(a.value, b.value), cost: a.cost + b.cost }));

/** Terms that vary with height alone are added first: on a level of a grid, they come to one number. */
function sumOf(terms: Field[]): Field {
  const level = terms.filter(({ variesWith }) => variesWith);
  if (level.length < 2) return combine(terms, ops.add);
  const merged: Field = {
    value: level.map(({ value }) => value).reduce((a, b) => ops.add(a, b)),
    cost: COSTS.height,
    variesWith: level.every(({ variesWith }) => variesWith === 'nothing') ? 'nothing' : 'height',
  };
  return combine([merged, ...terms.filter(({ variesWith }) => !variesWith)], ops.add);
}

export const sum = defineFieldNode({
  name: 'sum',
  parameters: (node) => ({ of: inputs(node) }),
  compile: ({ of }, { compile }) => sumOf(of.map(compile)),
});

export const product = defineFieldNode({
  name: 'product',
  parameters: (node) => ({ of: inputs(node) }),
  compile: ({ of }, { compile }) => combine(of.map(compile), ops.multiply),
});

export const union = defineFieldNode({
  name: 'union',
  parameters: (node) => ({ of: inputs(node), smooth }),
  compile: ({ of, smooth }, { compile }) => combine(of.map(compile), (a, b) => ops.smoothMax(smooth, a, b)),
});

export const intersection = defineFieldNode({
  name: 'intersection',
  parameters: (node) => ({ of: inputs(node), smooth }),
  compile: ({ of, smooth }, { compile }) => combine(of.map(compile), (a, b) => ops.smoothMin(smooth, a, b)),
});

export const subtraction = defineFieldNode({
  name: 'subtraction',
  parameters: (node) => ({ from: node, remove: node, smooth }),
  compile: ({ from, remove, smooth }, { compile }) =>
    combine([compile(from), negate(compile(remove))], (a, b) => ops.smoothMin(smooth, a, b)),
});

/** Rock within `radius` of where all its inputs are zero: a sheet for one input, winding tubes for two. */
export const tubes = defineFieldNode({
  name: 'tubes',
  parameters: (node) => ({ of: inputs(node), radius: node }),
  compile({ of, radius }, { compile }) {
    const parts = of.map(compile);
    const offset = combine(parts.length > 1 ? parts : [compile(0), ...parts], ops.length);
    return sumOf([compile(radius), negate(offset)]);
  },
});

/** Passes from one terrain to another as `by` goes from `start` to `end`: a plane for depth, flat noise for regions. */
export const blend = defineFieldNode({
  name: 'blend',
  parameters: (node) => ({ by: node, start: coordinate, end: coordinate, from: node, to: node }),
  compile({ start, end, ...nodes }, { compile }) {
    const [by, from, to] = [nodes.by, nodes.from, nodes.to].map(compile);
    const past = ops.subtract(by.value, start);
    const progress = start === end ? ops.step(past) : ops.divide(past, end - start);
    return { value: ops.blend(progress, from.value, to.value), cost: by.cost + from.cost + to.cost };
  },
});
