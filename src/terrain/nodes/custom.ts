import type * as z from 'zod/mini';
import type { Box } from '../../math/box.js';
import type { NodeKind, Parameters } from './define-node.js';
import { functionField, type DensityFunction } from './function.js';

export interface CustomNode<Shape extends z.core.$ZodShape> {
  /** The node's `type` in a recipe. */
  readonly name: string;
  /** A zod schema for each parameter. */
  readonly parameters: Shape;
  /** `random` is this node's own stream of the world's seed, fit to hand to simplex-noise. */
  density(parameters: Parameters<Shape>, random: () => number): DensityFunction;
  /** The least and greatest density in a box. With it, chunks and branches that it rules out are skipped. */
  bounds?(parameters: Parameters<Shape>, box: Box): readonly [min: number, max: number];
}

/** A plugin's kind of recipe node. Recipes that use one are sampled on the calling thread. */
export const defineNode = <Shape extends z.core.$ZodShape>(node: CustomNode<Shape>): NodeKind<Shape> => ({
  name: node.name,
  parameters: () => node.parameters,
  compile: (parameters, { random }) =>
    functionField(`node "${node.name}"`, node.density(parameters, random()), node.bounds?.bind(node, parameters)),
});
