import * as z from 'zod/mini';
import { cellSizeSchema, originSchema, Surface, TOP_LEVEL } from '../../heightmaps/surface.js';
import { MAX_SIDE } from '../../heightmaps/heightmap.js';
import { coordinate, numberIn, wholeNumberIn, withDefault } from '../../validation/fields.js';
import { apply } from '../expression.js';
import { subtract, y } from '../ops.js';
import { COSTS, defineFieldNode } from './define-node.js';

/** Every save and worker holds a copy of the levels. */
export const MAX_LEVELS = 4097 * 4097;

const levelsSchema = z.union([z.array(wholeNumberIn(0, TOP_LEVEL)), z.instanceof(Uint16Array<ArrayBufferLike>)], {
  error: `a Uint16Array, or a list of whole numbers from 0 to ${TOP_LEVEL}`,
});

/** Ground through a grid of heights, which the recipe itself holds. */
export const heightmap = defineFieldNode({
  name: 'heightmap',
  parameters: () => ({
    width: wholeNumberIn(1, MAX_SIDE),
    levels: levelsSchema,
    range: withDefault(z.readonly(z.tuple([coordinate, coordinate], { error: 'two numbers, [low, high]' })), [0, 64]),
    cellSize: withDefault(cellSizeSchema, 1),
    origin: withDefault(originSchema, [0, 0]),
    /** The low end of `range`, if left out. */
    outside: z.optional(coordinate),
    skirt: withDefault(numberIn(1, 1e6), 64),
  }),
  check: z.superRefine<{ width: number; levels: ArrayLike<number> }>(({ width, levels: { length } }, context) => {
    if (length > 0 && length <= MAX_LEVELS && length % width === 0) return;
    const message = `whole rows of ${width}, and at most ${MAX_LEVELS} in all, but it has ${length}`;
    context.addIssue({ code: 'custom', path: ['levels'], message });
  }),
  // A copy, so that the caller's array can change without moving the rock.
  resolve: ({ levels, range, outside = range[0] }) => ({ levels: new Uint16Array(levels), outside }),
  compile({ levels, outside, ...shape }) {
    const surface = new Surface({ ...shape, levels: levels as Uint16Array, outside: outside! });
    const at = (x: number, _y: number, z: number) => surface.heightAt(x, z);
    const heights = apply('external', [], { isFlat: true, within: (box) => ({ ...surface.boundsIn(box), at }) });
    return { value: subtract(heights, y), cost: COSTS.height + COSTS.flat };
  },
});
