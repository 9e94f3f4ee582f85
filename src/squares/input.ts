/** Checks the arguments that the square kernels share, and brings them to the one form that their loops read. */
import {
  isCount,
  readPlacement,
  readSamples,
  readSurfaceOptions,
  type Placement,
  type SampleList,
} from '../meshing/cubes/input.js';
import { refuse } from '../validation/parse.js';

/** Rows of samples, x fastest. Solid is `true`, or a number of at least `iso`. */
export type SquareValues = ArrayLike<number> | readonly boolean[];
/** Samples along x and along y. There is one cell fewer each way. */
export type GridSize = readonly [width: number, height: number];
type Pair = readonly [x: number, y: number];

/** For `marchingSquares`. `squareCases` takes only `iso`. */
export interface SquareOptions {
  /** Solid is where a sample is at least this. Default 0; a grid of 0 and 1 wants 0.5. Booleans ignore it. */
  iso?: number;
  /** Where a vertex sits on its edge. Default 'interpolated'. */
  vertices?: 'interpolated' | 'midpoint';
  /** The distance between samples: one number, or one for each axis. Default 1. */
  spacing?: number | Pair;
  /** Where sample (0, 0) sits. Default [0, 0]. */
  origin?: Pair;
  /** Whether solid blocks become large rectangles. Default false. */
  merge?: boolean;
}

/** For `contours`. */
export interface ContourOptions extends Omit<SquareOptions, 'merge'> {
  /** Whether lines end at NaN and at the grid's border. One that closes then repeats its first point. Default false. */
  open?: boolean;
}

export interface Plane {
  readonly list: SampleList;
  readonly width: number;
  readonly height: number;
  readonly atMidpoints: boolean;
  readonly placement: Placement;
}

const UNIT_CELLS: Placement = { spacing: [1, 1], origin: [0, 0] };

export function readPlane(
  place: string,
  values: SquareValues,
  size: GridSize,
  options: SquareOptions & ContourOptions,
  optionNames: readonly (keyof SquareOptions | keyof ContourOptions)[],
): Plane {
  const { iso, vertices } = readSurfaceOptions(place, options, optionNames);
  const { merge = false, open = false } = options;
  if (typeof open !== 'boolean') refuse(place, 'open', open, 'true or false');
  if (typeof merge !== 'boolean') refuse(place, 'merge', merge, 'true or false');
  if (size?.length !== 2 || !isCount(size[0]) || !isCount(size[1])) {
    refuse(place, 'size', size, 'two whole numbers, each 1 or more');
  }
  return {
    list: readSamples(place, 'values', values, size, iso),
    width: size[0],
    height: size[1],
    atMidpoints: vertices === 'midpoint',
    placement: readPlacement(place, options, size) ?? UNIT_CELLS,
  };
}
