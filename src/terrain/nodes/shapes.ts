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
import { profileField, type Field, type Patch } from '../field.js';
import { fixedProduct, float, floats, offsetFrom, toFixed, type Wgsl } from '../shader.js';
import { defineFieldNode } from './define-node.js';

function closedForm(
  bounds: (box: Box) => [min: number, max: number],
  sample: Patch['sample'],
  wgsl: Wgsl | undefined,
): Field {
  return {
    cost: 0.1,
    wgsl,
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

/** Metres. A larger shape's surface is too far from its centre for 32-bit floats. */
const MAX_GPU_SIZE = 20_000;

const center = withDefault(position, [0, 0, 0]);
const strength = numberIn(-1000, 1000);

/** Rock lies behind the plane that is `height` metres from the origin along `normal`. */
export const plane = defineFieldNode({
  name: 'plane',
  parameters: () => ({ height: withDefault(coordinate, 0), normal: withDefault(direction, [0, 1, 0]) }),
  compile({ height, normal }) {
    const unit = normalize(normal);
    const [nx, ny, nz] = unit;
    if (nx === 0 && nz === 0)
      return monotonic(
        (y) => height - ny * y,
        () => `(${float(-ny)} * ${offsetFrom([0, ny * height, 0])}.y)`,
      );
    const corner = ({ min, max }: Box, side: number) => perAxis((axis) => (unit[axis] * side > 0 ? max : min)[axis]);
    return closedForm(
      (box) => [height - dot(unit, corner(box, 1)), height - dot(unit, corner(box, -1))],
      ({ x, y, z }, { count, points }, out) => {
        for (let n = 0; n < count; n++) {
          const i = points[n];
          out[i] = height - (nx * x[i] + ny * y[i] + nz * z[i]);
        }
      },
      () => {
        const exact = [...'xyz'].map((name, axis) => fixedProduct(`p.${name}`, -unit[axis]));
        return `unwrap(${float(height)} - dot(${floats(unit)}, vec3f(p)), ${exact.join(' + ')} + ${toFixed(height)[0]}u)`;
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
      radius > MAX_GPU_SIZE ? undefined : () => `(${float(radius)} - length(${offsetFrom(center)}))`,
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
      Math.max(...half) > MAX_GPU_SIZE
        ? undefined
        : (shader) =>
            shader.define(
              `let depth = ${floats(half)} - abs(${offsetFrom(center)}); return min(depth.x, min(depth.y, depth.z));`,
            ),
    );
  },
});

/** For a profile that only rises or only falls. */
const monotonic = (profile: (y: number) => number, wgsl: Wgsl): Field =>
  profileField(profile, ({ box }) => [profile(box.min[1]), profile(box.max[1])], wgsl);

/** At a whole number of shelves, `%` gives about 0 or about `height`, as `height` was rounded. The GPU must agree. */
function shelfBias(height: number): string {
  for (let y = 1; y <= 10_000; y++) {
    if (y % height < 1e-9) break;
    if (height - (y % height) < 1e-9) return '- 2u';
  }
  return '+ 2u';
}

/** A sawtooth in height. Added to a slope, it cuts the slope into shelves `height` metres apart. */
export const terrace = defineFieldNode({
  name: 'terrace',
  parameters: () => ({ height: positiveUpTo(10_000), strength: withDefault(strength, 1) }),
  compile: ({ height, strength }) =>
    profileField(
      (y) => strength * (y % height),
      ({ box }) => [box.min[1] < 0 ? -strength * height : 0, box.max[1] > 0 ? strength * height : 0],
      () =>
        `(${float(strength * height)} * f32(sign(p.y)) * f32((${fixedProduct('abs(p.y)', 1 / height)} ${shelfBias(height)}) & FRACTION) / FIXED_ONE)`,
    ),
});

/** Added to a terrain, it fills everything below `height` with a flat floor. It reaches full strength 2 m down. */
export const hardFloor = defineFieldNode({
  name: 'hardFloor',
  parameters: () => ({ height: coordinate, strength: withDefault(strength, 40) }),
  compile: ({ height, strength }) =>
    monotonic(
      (y) => strength * clamp((height - y) / 2, 0, 1),
      () => `(${float(strength)} * saturate(${offsetFrom([0, height, 0])}.y / -2.0))`,
    ),
});
