import type * as z from 'zod/mini';
import type { Box } from '../../math/box.js';
import type { Expression, Noise } from '../expression.js';

/** A node of a recipe as JSON. A number is that density everywhere. */
export type RecipeNode = number | { readonly type: string; readonly [parameter: string]: unknown };

/** A compiled node. */
export interface Field {
  readonly value: Expression;
  /**
   * Roughly the noise evaluations for one sample. Operators take their inputs cheapest first. A smooth union depends on
   * that order, so saved rock depends on these costs: they must never change.
   */
  readonly cost: number;
  /** A sum costs one such term however many it has. */
  readonly variesWith?: 'nothing' | 'height';
}

export const COSTS = { height: 0.01, flat: 1 / 32, shape: 0.1, plugin: 8 };

export interface NodeContext {
  readonly compile: (child: RecipeNode) => Field;
  /** In a material's `where`: the terrain's density, in metres. */
  readonly rock?: Field;
  /** Names a stream of the world's seed. Without a salt, each call gets the next one in the recipe's order. */
  readonly stream: (salt?: number) => Pick<Noise, 'seed' | 'purpose'>;
  /** The numbers of the next stream. */
  readonly random: () => () => number;
  /** Leaves to the CPU the boxes for which `where` holds, or without it the whole terrain. */
  readonly keepOffGpu: (where?: (box: Box) => boolean) => void;
  /** Data that is costly to make. It is made once in a world's life: saves keep it, and workers are sent it. */
  readonly bake: (length: number, make: () => Uint16Array) => Uint16Array;
}

export type NodeSchema = z.ZodMiniType<RecipeNode, RecipeNode>;
export type Parameters<Shape extends z.core.$ZodShape> = z.output<z.ZodMiniObject<Shape, z.core.$strict>>;

export interface NodeKind<Shape extends z.core.$ZodShape = z.core.$ZodShape> {
  /** The node's `type` in a recipe. */
  readonly name: string;
  /** The schemas of its parameters; `node` is the schema of a child. */
  parameters(node: NodeSchema): Shape;
  /** A rule that spans several parameters. */
  readonly check?: z.core.$ZodCheck<never>;
  /** Fills in defaults that depend on other parameters, so that a resolved recipe never shifts when they are retuned. */
  resolve?(parameters: Parameters<Shape>): Partial<Parameters<Shape>>;
  compile(parameters: Parameters<Shape>, context: NodeContext): Field;
}

export const defineFieldNode = <Shape extends z.core.$ZodShape>(kind: NodeKind<Shape>): NodeKind<Shape> => kind;
