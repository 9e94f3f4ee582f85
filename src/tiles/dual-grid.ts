// Dual-grid tiles. The data means areas; the picture is shifted half a tile and reads them as corners, so that the 16
// corner cases join up in every way. Picture cell (x, y) is centred on the top-left corner of data cell (x, y).
import { cornerMask } from '../squares/corner-mask.js';
import { InputError } from '../validation/parse.js';
import type { TileGrid } from './grid.js';
import { cutSheet, turnImage, type TileImage } from './image.js';

export const CASES = 16;

/** Where each case lies in the common 4x4 atlas, in reading order. */
export const ATLAS_INDEX_BY_CASE: readonly number[] = [12, 0, 13, 3, 8, 14, 1, 5, 15, 11, 4, 2, 9, 7, 10, 6];

/** The six that give the rest by rotation: empty, bottom-left corner, bottom half, diagonal, all but top-left, full. */
export const PIECE_CASES: readonly number[] = [0, 1, 3, 5, 7, 15];

/** The corner bits run anticlockwise, so a quarter turn that way rotates them by one. */
const turnCase = (mask: number): number => ((mask << 1) | (mask >> 3)) & 15;

function turnPieces(pieces: readonly TileImage[]): TileImage[] {
  const byCase = new Array<TileImage>(CASES);
  PIECE_CASES.forEach((first, index) => {
    for (let mask = first, tile = pieces[index]; !byCase[mask]; mask = turnCase(mask), tile = turnImage(tile)) {
      byCase[mask] = tile;
    }
  });
  return byCase;
}

/** A tile for each case, from a 4x4 atlas or from the six pieces laid out 6x1 or 3x2. The shape tells which. */
export function dualGridTiles(atlas: TileImage): TileImage[] {
  const { width, height } = atlas;
  const isLaidOut = (columns: number, rows: number) => width % columns === 0 && width * rows === height * columns;
  if (isLaidOut(4, 4)) {
    const tiles = cutSheet(atlas, width / 4);
    return ATLAS_INDEX_BY_CASE.map((index) => tiles[index]);
  }
  if (isLaidOut(6, 1)) return turnPieces(cutSheet(atlas, height));
  if (isLaidOut(3, 2)) return turnPieces(cutSheet(atlas, height / 2));
  throw new InputError(`the atlas is ${width} x ${height} pixels; expected square tiles laid out 4x4, 6x1 or 3x2`);
}

/**
 * What picture cell (x, y) shows, lowest first, each as `material * 16 + case`. A material also lies under every higher
 * one, so no gap shows between them. Any that is at none of the corners would be wholly covered and is skipped, which
 * leaves at most four. Beyond the grid, its edge carries on.
 */
export function dualGridStack({ width, height, tiles }: TileGrid, x: number, y: number): number[] {
  const left = Math.max(x - 1, 0);
  const right = Math.min(x, width - 1);
  const top = Math.max(y - 1, 0) * width;
  const bottom = Math.min(y, height - 1) * width;
  const a = tiles[bottom + left];
  const b = tiles[bottom + right];
  const c = tiles[top + right];
  const d = tiles[top + left];
  const stack = [];
  for (let material = Math.min(a, b, c, d); material < Infinity;) {
    stack.push(material * CASES + cornerMask(a >= material, b >= material, c >= material, d >= material));
    material = Math.min(above(a, material), above(b, material), above(c, material), above(d, material));
  }
  return stack;
}

const above = (corner: number, material: number): number => (corner > material ? corner : Infinity);
