import { trimScratch } from '../meshing/cubes/scratch.js';
import { cornerMask } from './corner-mask.js';
import { readPlane, refuseValue, type GridSize, type Plane, type SquareOptions, type SquareValues } from './input.js';

export const EMPTY_CASE = 0;
export const SOLID_CASE = 15;

/**
 * The `cornerMask` of every cell: (width - 1) by (height - 1) of them, x fastest.
 * Cell (i, j) has sample (i, j) at its bottom left. NaN is refused.
 */
export function squareCases(
  values: SquareValues,
  size: GridSize,
  options: Pick<SquareOptions, 'iso'> = {},
): Uint8Array {
  try {
    return casesOf(readPlane('squareCases', values, size, options, ['iso']));
  } finally {
    trimScratch();
  }
}

export function casesOf(plane: Plane): Uint8Array {
  const { field, iso, width, height } = plane;
  for (let at = 0; at < width * height; at++) if (Number.isNaN(field[at])) refuseValue(plane, at);

  const cases = new Uint8Array((width - 1) * (height - 1));
  for (let y = 0, cell = 0; y < height - 1; y++) {
    for (let at = y * width, end = at + width - 1; at < end; at++) {
      const above = at + width;
      cases[cell++] = cornerMask(field[at] >= iso, field[at + 1] >= iso, field[above + 1] >= iso, field[above] >= iso);
    }
  }
  return cases;
}
