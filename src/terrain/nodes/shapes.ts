// Nodes with a closed form. Each is positive inside its rock and changes by about one unit a metre.
import { distanceToBox, type Box } from '../../math/box.js';
import { clamp, dot, length, normalize, perAxis, type ReadonlyVec3 } from '../../math/vector.js';
import { boxDistance } from '../../math/shapes.js';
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
import type { Field, Patch } from '../field.js';
import { defineFieldNode } from './define-node.js';

function closedForm(bounds: (box: Box) => [min: number, max: number], sample: Patch['sample']): Field {
  return {
    cost: 0.1,
    over({ box }) {
      const [min, max] = bounds(box);
      return { min, max, isExact: true, sample };
    },
  };
}

/** Along each axis, the least and the greatest distance from a point to the box's span. */
const nearest = (from: ReadonlyVec3, { min, max }: Box) =>
  perAxis((axis) => Math.max(min[axis] - from[axis], from[axis] - max[axis], 0));
const furthest = (from: ReadonlyVec3, { min, max }: Box) =>
  perAxis((axis) => Math.max(max[axis] - from[axis], from[axis] - min[axis]));

const center = withDefault(position, [0, 0, 0]);
const strength = numberIn(-1000, 1000);

/** Rock lies behind the plane that is `height` metres from the origin along `normal`. */
export const plane = defineFieldNode({
  name: 'plane',
  parameters: () => ({ height: withDefault(coordinate, 0), normal: withDefault(direction, [0, 1, 0]) }),
  compile({ height, normal }) {
    const unit = normalize(normal);
    const [nx, ny, nz] = unit;
    const corner = ({ min, max }: Box, side: number) => perAxis((axis) => (unit[axis] * side > 0 ? max : min)[axis]);
    return closedForm(
      (box) => [height - dot(unit, corner(box, 1)), height - dot(unit, corner(box, -1))],
      ({ x, y, z }, { count, points }, out) => {
        for (let n = 0; n < count; n++) {
          const i = points[n];
          out[i] = height - (nx * x[i] + ny * y[i] + nz * z[i]);
        }
      },
    );
  },
});

export const sphere = defineFieldNode({
  name: 'sphere',
  parameters: () => ({ center, radius: positiveUpTo(WORLD_REACH) }),
  compile({ center, radius }) {
    const [cx, cy, cz] = center;
    return closedForm(
      (box) => [radius - length(furthest(center, box)), radius - distanceToBox(center, box)],
      ({ x, y, z }, { count, points }, out) => {
        for (let n = 0; n < count; n++) {
          const i = points[n];
          const dx = x[i] - cx;
          const dy = y[i] - cy;
          const dz = z[i] - cz;
          out[i] = radius - Math.sqrt(dx * dx + dy * dy + dz * dz);
        }
      },
    );
  },
});

export const box = defineFieldNode({
  name: 'box',
  parameters: () => ({ center, size: triple(positiveUpTo(2 * WORLD_REACH)) }),
  compile({ center, size }) {
    const [cx, cy, cz] = center;
    const half = perAxis((axis) => size[axis] / 2);
    const depthAt = (dx: number, dy: number, dz: number) => -boxDistance(dx, dy, dz, half);
    return closedForm(
      (region) => [depthAt(...furthest(center, region)), depthAt(...nearest(center, region))],
      ({ x, y, z }, { count, points }, out) => {
        for (let n = 0; n < count; n++) {
          const i = points[n];
          out[i] = depthAt(x[i] - cx, y[i] - cy, z[i] - cz);
        }
      },
    );
  },
});

/** A field of height alone. Points come in rows of one height, so the profile is asked once a row. */
function byHeight(bounds: (box: Box) => [number, number], profile: (y: number) => number): Field {
  return closedForm(
    (box) => {
      const ends = bounds(box);
      return [Math.min(...ends), Math.max(...ends)];
    },
    ({ y }, { count, points }, out) => {
      let height = NaN;
      let value = 0;
      for (let n = 0; n < count; n++) {
        const i = points[n];
        if (y[i] !== height) value = profile((height = y[i]));
        out[i] = value;
      }
    },
  );
}

/** A sawtooth in height. Added to a slope, it cuts the slope into shelves `height` metres apart. */
export const terrace = defineFieldNode({
  name: 'terrace',
  parameters: () => ({ height: positiveUpTo(10_000), strength: withDefault(strength, 1) }),
  compile: ({ height, strength }) =>
    byHeight(
      ({ min, max }) => [min[1] < 0 ? -strength * height : 0, max[1] > 0 ? strength * height : 0],
      (y) => strength * (y % height),
    ),
});

/** Added to a terrain, it fills everything below `height` with a flat floor. It reaches full strength 2 m down. */
export const hardFloor = defineFieldNode({
  name: 'hardFloor',
  parameters: () => ({ height: coordinate, strength: withDefault(strength, 40) }),
  compile({ height, strength }) {
    const profile = (y: number) => strength * clamp((height - y) / 2, 0, 1);
    return byHeight(({ min, max }) => [profile(min[1]), profile(max[1])], profile);
  },
});
