import type * as z from 'zod/mini';
import type { Box } from '../../math/box.js';
import { refuse } from '../../validation/parse.js';
import { isExpression, type Expression } from '../expression.js';
import { COSTS, type NodeKind, type Parameters } from './define-node.js';
import { functionField, type DensityFunction } from './function.js';

export interface CustomNode<Shape extends z.core.$ZodShape> {
  /** The node's `type` in a recipe. */
  readonly name: string;
  /** A zod schema for each parameter. */
  readonly parameters: Shape;
  /**
   * An expression made with `ops`, which runs in the workers and on the GPU; or a function, which is called on this
   * thread. `random` is this node's own stream of the world's seed.
   */
  density(parameters: Parameters<Shape>, random: () => number): Expression | DensityFunction;
  /** For a function: its least and greatest density in a box. With it, chunks and branches that it rules out are skipped. */
  bounds?(parameters: Parameters<Shape>, box: Box): readonly [min: number, max: number];
}

/** An expression is copied to the workers, and a deeper one would overflow the stack on the way. */
const MAX_DEPTH = 500;

function checkDepth(place: string, root: Expression): void {
  let level = new Set([root]);
  for (let depth = 0; level.size > 0; depth++) {
    if (depth > MAX_DEPTH) refuse(place, "its expression's depth", `over ${MAX_DEPTH}`, `at most ${MAX_DEPTH}`);
    level = new Set([...level].flatMap((each) => (typeof each === 'number' ? [] : each.inputs)));
  }
}

/** A plugin's kind of recipe node. */
export const defineNode = <Shape extends z.core.$ZodShape>(node: CustomNode<Shape>): NodeKind<Shape> => ({
  name: node.name,
  parameters: () => node.parameters,
  compile(parameters, { random }) {
    const [place, density] = [`node "${node.name}"`, node.density(parameters, random())];
    if (typeof density === 'function') return functionField(place, density, node.bounds?.bind(node, parameters));
    if (!isExpression(density)) refuse(place, 'its density', density, 'an expression from `ops`, or a function');
    checkDepth(place, density);
    return { value: density, cost: COSTS.plugin };
  },
});
