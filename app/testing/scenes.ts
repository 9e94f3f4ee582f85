// Shapes to pass as `terrain`. Each is a density function in metres, so they also mix with one's own.
import { distance, type ReadonlyVec3 } from '../../src/math/vector.js';
import type { DensityFunction } from '../../src/terrain/nodes/function.js';
import { refuse } from '../../src/validation/parse.js';

/** No rock anywhere. */
export const openWater: DensityFunction = () => -1;

/** Rock at and below a height. */
export const ground =
  (height = 0): DensityFunction =>
  (_x, y) =>
    height - y;

/** A ball of rock in open water. Its density is the metres inside its surface. */
export const sphere =
  (center: ReadonlyVec3, radius: number): DensityFunction =>
  (x, y, z) =>
    radius - distance([x, y, z], center);

/** A block of rock in open water. Samples on its faces are rock. */
export function box(min: ReadonlyVec3, max: ReadonlyVec3): DensityFunction {
  if (min.some((low, axis) => !(low <= max[axis]))) refuse('box', 'max', max, `at least ${min.join(', ')}`);
  return (x, y, z) => Math.min(x - min[0], max[0] - x, y - min[1], max[1] - y, z - min[2], max[2] - z);
}

/** Rock wherever any of the shapes has it. */
export const union =
  (first: DensityFunction, ...rest: DensityFunction[]): DensityFunction =>
  (x, y, z) =>
    rest.reduce((most, shape) => Math.max(most, shape(x, y, z)), first(x, y, z));

/** The first shape, less the others. Samples on a hole's surface stay rock. */
export const carve =
  (rock: DensityFunction, ...holes: DensityFunction[]): DensityFunction =>
  (x, y, z) =>
    holes.reduce((least, hole) => Math.min(least, -hole(x, y, z)), rock(x, y, z));

function rowsOf(layer: string, index: number): string[] {
  const rows = layer.trim().split(/\s+/);
  const stray = /[^#.]/.exec(rows.join(''));
  if (stray) refuse('layers', `a character of layer ${index}`, stray[0], '"#" for rock or "." for water');
  return rows;
}

/**
 * Rock drawn as text: `#` is a cubic metre of it and `.` is water, as is everything outside the drawing.
 * Layers run upward. In each, rows run toward +z, parted by white space, and characters toward +x.
 * `origin` is the first character of the bottom layer.
 */
export function layers(drawing: readonly string[], origin: ReadonlyVec3 = [0, 0, 0]): DensityFunction {
  if (!origin.every(Number.isInteger)) refuse('layers', 'origin', origin, 'whole metres');
  const cells = drawing.map(rowsOf);
  return (x, y, z) => (cells[y - origin[1]]?.[z - origin[2]]?.[x - origin[0]] === '#' ? 0.5 : -0.5);
}
