import { refuse } from '../validation/parse.js';
import type { GridSize } from './input.js';
import { EMPTY_CASE, SOLID_CASE } from './square-cases.js';

/** A rectangle of cells that all have one case. Only empty and solid ones are larger than a cell. */
export interface SquareBlock {
  x: number;
  y: number;
  width: number;
  height: number;
  mask: number;
}

const MIXED = -1;
const OUTSIDE = -2;
/** Nodes up to this size are first scanned, which is much quicker than visiting every cell. */
const SCANNED_SIDE = 16;

/**
 * The leaves of a quadtree over a case number per cell, as `squareCases` gives them; `size` counts cells.
 * They cover every cell once, in Z order. A leaf is a power of two across, unless the grid's edge cuts it short.
 */
export function squareQuadtree(cases: ArrayLike<number>, size: GridSize): SquareBlock[] {
  checkCases(cases, size);
  return leavesOf(cases, size, false);
}

function leavesOf(cases: ArrayLike<number>, [columns, rows]: GridSize, onlySolid: boolean): SquareBlock[] {
  const leaves: SquareBlock[] = [];
  let leafCount = 0;

  /** Appends a node's leaves, and gives the case that they merged into, if they did. */
  function visit(x: number, y: number, side: number): number {
    if (x >= columns || y >= rows) return OUTSIDE;
    const firstLeaf = leafCount;
    const corner = cases[x + y * columns];
    const mask =
      side === 1 || (side <= SCANNED_SIDE && isPlain(x, y, side, corner)) ? corner : visitQuarters(x, y, side >> 1);
    if (mask === MIXED || (onlySolid && mask !== SOLID_CASE)) return mask;
    // Most leaves are soon merged away, so their objects are reused.
    const leaf = (leaves[firstLeaf] ??= { x, y, width: 0, height: 0, mask });
    leaf.x = x;
    leaf.y = y;
    leaf.width = Math.min(side, columns - x);
    leaf.height = Math.min(side, rows - y);
    leaf.mask = mask;
    leafCount = firstLeaf + 1;
    return mask;
  }

  function isPlain(left: number, bottom: number, side: number, mask: number): boolean {
    if (mask !== EMPTY_CASE && mask !== SOLID_CASE) return false;
    const right = Math.min(columns, left + side);
    const top = Math.min(rows, bottom + side);
    for (let y = bottom; y < top; y++)
      for (let x = left; x < right; x++) if (cases[x + y * columns] !== mask) return false;
    return true;
  }

  function visitQuarters(x: number, y: number, half: number): number {
    let shared = visit(x, y, half);
    for (let quarter = 1; quarter < 4; quarter++) {
      const mask = visit(x + half * (quarter & 1), y + half * (quarter >> 1), half);
      if (mask !== shared && mask !== OUTSIDE) shared = MIXED;
    }
    return shared === EMPTY_CASE || shared === SOLID_CASE ? shared : MIXED;
  }

  let rootSide = 1;
  while (rootSide < Math.max(columns, rows)) rootSide *= 2;
  visit(0, 0, rootSide);
  leaves.length = leafCount;
  return leaves;
}

/** The quadtree's solid leaves, with neighbours that share a whole side joined: first along rows, then along columns. */
export function solidRectangles(cases: ArrayLike<number>, size: GridSize): SquareBlock[] {
  // In Z order, a block's neighbour to the left is the latest block on its row, and likewise below on its column.
  const onRow = new Array<SquareBlock | undefined>(size[1]);
  const onColumn = new Array<SquareBlock | undefined>(size[0]);
  return leavesOf(cases, size, true)
    .filter((block) => {
      const left = onRow[block.y];
      if (left?.height !== block.height || left.x + left.width !== block.x) return (onRow[block.y] = block);
      left.width += block.width;
      return false;
    })
    .filter((block) => {
      const below = onColumn[block.x];
      if (below?.width !== block.width || below.y + below.height !== block.y) return (onColumn[block.x] = block);
      below.height += block.height;
      return false;
    });
}

function checkCases(cases: ArrayLike<number>, size: GridSize): void {
  const place = 'squareQuadtree';
  const isSide = (cells: number) => Number.isInteger(cells) && cells >= 0;
  if (size?.length !== 2 || !isSide(size[0]) || !isSide(size[1])) {
    refuse(place, 'size', size, 'two whole numbers, each 0 or more');
  }
  const count = size[0] * size[1];
  if (cases?.length !== count) refuse(place, 'cases.length', cases?.length, `${count}, for ${size.join(' x ')} cells`);
  for (let cell = 0; cell < count; cell++) {
    const mask = cases[cell];
    if ((mask & SOLID_CASE) !== mask) refuse(place, `cases[${cell}]`, mask, 'a whole number from 0 to 15');
  }
}
