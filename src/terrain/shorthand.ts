// Short ways to write the nodes of the bundled recipes.
import type { ReadonlyVec3 } from '../math/vector.js';
import type { RecipeNode } from './nodes/define-node.js';

export const sum = (...of: RecipeNode[]): RecipeNode => ({ type: 'sum', of });
export const plane = (height: number): RecipeNode => ({ type: 'plane', height });
export const ball = (center: ReadonlyVec3, radius: number): RecipeNode => ({ type: 'sphere', center, radius });
export const union = (smooth: number, ...of: RecipeNode[]): RecipeNode => ({ type: 'union', of, smooth });
export const tubes = (radius: RecipeNode, ...of: RecipeNode[]): RecipeNode => ({ type: 'tubes', of, radius });
export const terrace = (height: number, strength: number): RecipeNode => ({ type: 'terrace', height, strength });

export const fractal = (frequency: number, amplitude: number, octaves: number, more = {}): RecipeNode => ({
  type: 'fractal',
  frequency,
  amplitude,
  octaves,
  ...more,
});

export const subtraction = (smooth: number, from: RecipeNode, remove: RecipeNode): RecipeNode => ({
  type: 'subtraction',
  from,
  remove,
  smooth,
});

export const blend = (
  by: RecipeNode,
  [start, end]: readonly [number, number],
  from: RecipeNode,
  to: RecipeNode,
): RecipeNode => ({ type: 'blend', by, start, end, from, to });

/** Metres inside an endless upright cylinder. Unlike a sphere it is flat, so it is worked out once a column. */
export const column = (x: number, z: number, radius: number): RecipeNode =>
  tubes(radius, { type: 'plane', normal: [1, 0, 0], height: x }, { type: 'plane', normal: [0, 0, 1], height: z });

/** Metres inside a rod with round ends, between two points that differ along one axis. */
export const rod = (from: ReadonlyVec3, to: ReadonlyVec3, radius: number): RecipeNode =>
  sum(radius, {
    type: 'box',
    center: from.map((part, axis) => (part + to[axis]) / 2),
    size: from.map((part, axis) => Math.max(0.01, Math.abs(part - to[axis]))),
  });
