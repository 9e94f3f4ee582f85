// Nodes with a closed form. Each is positive inside its rock and changes by about one unit a metre.
import { normalize, type ReadonlyVec3 } from '../../math/vector.js';
import {
  coordinate,
  direction,
  numberIn,
  position,
  positiveUpTo,
  triple,
  withDefault,
  WORLD_REACH,
} from '../../validation/fields.js';
import { apply, type Expression } from '../expression.js';
import { abs, add, clamp, divide, max, multiply, negate, remainder, sqrt, subtract, x, y, z } from '../ops.js';
import { MAX_GPU_SIZE } from '../shader.js';
import { COSTS, defineFieldNode, type Field } from './define-node.js';

const AXES = [x, y, z];

const shape = (value: Expression): Field => ({ value, cost: COSTS.shape });
const profile = (value: Expression): Field => ({ value, cost: COSTS.height, variesWith: 'height' });
const offsetFrom = (point: ReadonlyVec3) => AXES.map((axis, n) => subtract(axis, point[n]));

const center = withDefault(position, [0, 0, 0]);
const strength = numberIn(-1000, 1000);

/** Rock lies behind the plane that is `height` metres from the origin along `normal`. */
export const plane = defineFieldNode({
  name: 'plane',
  parameters: () => ({ height: withDefault(coordinate, 0), normal: withDefault(direction, [0, 1, 0]) }),
  compile({ height, normal: given }) {
    const normal = normalize(given);
    const [first, ...rest] = AXES.flatMap((axis, n) => (normal[n] === 0 ? [] : multiply(normal[n], axis)));
    const value = apply('plane', [subtract(height, add(first, ...rest))], { height, normal });
    return normal[0] === 0 && normal[2] === 0 ? profile(value) : shape(value);
  },
});

export const sphere = defineFieldNode({
  name: 'sphere',
  parameters: () => ({ center, radius: positiveUpTo(WORLD_REACH) }),
  compile({ center, radius }, { keepOffGpu }) {
    if (radius > MAX_GPU_SIZE) keepOffGpu();
    const [across, up, along] = offsetFrom(center).map((part) => multiply(part, part));
    return shape(subtract(radius, sqrt(add(across, up, along))));
  },
});

/** Square corners rather than true distance: flat faces then stay exactly flat up to the edge. */
export const box = defineFieldNode({
  name: 'box',
  parameters: () => ({ center, size: triple(positiveUpTo(2 * WORLD_REACH)) }),
  compile({ center, size }, { keepOffGpu }) {
    if (Math.max(...size) / 2 > MAX_GPU_SIZE) keepOffGpu();
    const [across, up, along] = offsetFrom(center).map((part, axis) => subtract(abs(part), size[axis] / 2));
    return shape(negate(max(across, along, up)));
  },
});

/** A sawtooth in height. Added to a slope, it cuts the slope into shelves `height` metres apart. */
export const terrace = defineFieldNode({
  name: 'terrace',
  parameters: () => ({ height: positiveUpTo(10_000), strength: withDefault(strength, 1) }),
  compile: ({ height, strength }) => profile(multiply(strength, remainder(y, height))),
});

/** Added to a terrain, it fills everything below `height` with a flat floor. It reaches full strength 2 m down. */
export const hardFloor = defineFieldNode({
  name: 'hardFloor',
  parameters: () => ({ height: coordinate, strength: withDefault(strength, 40) }),
  compile: ({ height, strength }) => profile(multiply(strength, clamp(divide(subtract(height, y), 2), 0, 1))),
});
