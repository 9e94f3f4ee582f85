// Nodes that only a material's `where` can use.
import { cos } from '../math/trigonometry.js';
import { apply } from '../terrain/expression.js';
import { COSTS, defineFieldNode } from '../terrain/nodes/define-node.js';
import { abs, add, divide, floor, multiply, subtract, y } from '../terrain/ops.js';
import { coordinate, numberIn, positiveUpTo, withDefault } from '../validation/fields.js';

/** Two more axes of a point: metres into the unedited rock, up to 4, and the upward part of that rock's normal. */
export const DEPTH = apply('axis', [], 3);
export const UPWARD = apply('axis', [], 4);

/** Samples resolve no deeper, so a thicker crust has the density worked out again. */
const SAMPLED_DEPTH = 3;

/** Within `thickness` metres of the unedited surface. */
const crust = defineFieldNode({
  name: 'crust',
  parameters: () => ({ thickness: positiveUpTo(10_000) }),
  compile: ({ thickness }, { rock }) => ({
    value: subtract(thickness, thickness <= SAMPLED_DEPTH ? DEPTH : rock!.value),
    cost: thickness <= SAMPLED_DEPTH ? COSTS.height : rock!.cost,
  }),
});

/** Makes a change of slope count about as much as a metre does in other nodes. */
const LEVEL_SCALE = 10;

/** Where the unedited surface faces up and is no steeper than `angle` degrees. It reaches 3 m into the rock. */
const level = defineFieldNode({
  name: 'level',
  parameters: () => ({ angle: withDefault(numberIn(1, 89), 30) }),
  compile: ({ angle }) => ({
    value: multiply(LEVEL_SCALE, subtract(UPWARD, cos((angle * Math.PI) / 180))),
    cost: COSTS.height,
  }),
});

/** Beds `thickness` metres thick and `period` apart, one of them at `height`. `warp` raises them by its value. */
const strata = defineFieldNode({
  name: 'strata',
  parameters: (node) => ({
    period: positiveUpTo(10_000),
    thickness: positiveUpTo(10_000),
    height: withDefault(coordinate, 0),
    warp: withDefault(node, 0),
  }),
  compile({ period, thickness, height, warp }, { compile }) {
    const lift = compile(warp);
    const beds = divide(subtract(subtract(y, height), lift.value), period);
    const offset = multiply(period, abs(subtract(beds, floor(add(beds, 0.5)))));
    return { value: subtract(thickness / 2, offset), cost: COSTS.shape + lift.cost };
  },
});

export const MATERIAL_NODES = [crust, level, strata];
