/** The bits of `flips`. The diagonal, which swaps x and y, is applied to the picture first. */
export const FLIP_HORIZONTAL = 1;
export const FLIP_VERTICAL = 2;
export const FLIP_DIAGONAL = 4;

/** Tiles along a side of a map. */
export const MAX_MAP_SIDE = 4096;

/** Whole numbers in rows from the top. */
export interface TileGrid {
  readonly width: number;
  readonly height: number;
  readonly tiles: ArrayLike<number>;
  readonly flips?: ArrayLike<number>;
}
