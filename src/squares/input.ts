/** Checks the arguments that the square kernels share, and brings them to the one form that their loops read. */
import { isCount, readSamples, readSurfaceOptions } from '../meshing/cubes/input.js';
import { refuse } from '../validation/parse.js';

/** Rows of samples, x fastest. Solid is `true`, or a number of at least `iso`. */
export type SquareValues = ArrayLike<number> | readonly boolean[];
export type GridSize = readonly [width: number, height: number];

export interface SquareOptions {
  /** Solid is where a sample is at least this. Default 0; a grid of 0 and 1 wants 0.5. Booleans ignore it. */
  iso?: number;
  /** Where a vertex sits on its edge. Default 'interpolated'. */
  vertices?: 'interpolated' | 'midpoint';
  /** Whether solid blocks become large rectangles. Default false. */
  merge?: boolean;
}

export interface Plane {
  /** The kernel that errors name. */
  place: string;
  field: Float32Array;
  iso: number;
  width: number;
  height: number;
  atMidpoints: boolean;
}

export function readPlane(
  place: string,
  values: SquareValues,
  size: GridSize,
  options: SquareOptions,
  optionNames: readonly (keyof SquareOptions)[],
): Plane {
  const { iso: level, vertices } = readSurfaceOptions(place, options, optionNames);
  const { merge = false } = options;
  if (typeof merge !== 'boolean') refuse(place, 'merge', merge, 'true or false');
  if (size?.length !== 2 || !isCount(size[0]) || !isCount(size[1])) {
    refuse(place, 'size', size, 'two whole numbers, each 1 or more');
  }

  const { field, iso } = holdsBooleans(values)
    ? readSamples(place, 'values', signsOf(place, values), size, 0)
    : readSamples(place, 'values', values, size, level);
  return { place, field, iso, width: size[0] | 0, height: size[1] | 0, atMidpoints: vertices === 'midpoint' };
}

export function refuseValue({ place, field }: Plane, index: number): never {
  refuse(place, `values[${index}]`, field[index], 'a number');
}

const holdsBooleans = (values: SquareValues): values is readonly boolean[] =>
  Array.isArray(values) && typeof values[0] === 'boolean';

function signsOf(place: string, values: readonly boolean[]): Float32Array {
  const signs = new Float32Array(values.length);
  for (let i = 0; i < values.length; i++) {
    if (typeof values[i] !== 'boolean') refuse(place, `values[${i}]`, values[i], 'true or false, as the first is');
    signs[i] = values[i] ? 1 : -1;
  }
  return signs;
}
