// The ground that a grid of levels stands for. Saved rock depends on every operation of `heightAt`, and on their order.
import * as z from 'zod/mini';
import type { Box } from '../math/box.js';
import { coordinate, numberIn } from '../validation/fields.js';
import type { Pair } from './heightmap.js';

const cell = numberIn(0.001, 1e6);
export const cellSizeSchema = z.union([cell, z.readonly(z.tuple([cell, cell]))], {
  error: 'a number of metres, or two: [east, south]',
});
export const originSchema = z.readonly(z.tuple([coordinate, coordinate], { error: 'two numbers, [x, z]' }));
export const pairOf = (size: number | Pair): Pair => (typeof size === 'number' ? [size, size] : size);

export const TOP_LEVEL = 0xffff;

export interface SurfaceShape {
  readonly width: number;
  /** Rows from the north. 0 is the low end of `range`, and 65,535 the high. */
  readonly levels: Uint16Array;
  readonly range: readonly [number, number];
  readonly cellSize: number | Pair;
  readonly origin: Pair;
  /** Beyond its edges the ground eases to this height, which it reaches `skirt` metres out. */
  readonly outside: number;
  readonly skirt: number;
}

/** A harmonic mean, and level at a peak or a hollow, which keeps a cubic from overshooting (Fritsch and Butland). */
const slopeBetween = (before: number, after: number): number =>
  before * after > 0 ? (2 * before * after) / (before + after) : 0;

/** The monotone cubic from `b` at 0 to `c` at 1, whose neighbours are `a` and `d`. */
function monotoneCubic(a: number, b: number, c: number, d: number, t: number): number {
  const rise = c - b;
  const start = slopeBetween(b - a, rise);
  const end = slopeBetween(rise, d - c);
  return b + t * (start + t * (3 * rise - 2 * start - end + t * (start + end - 2 * rise)));
}

/** Points along each side of a block, whose extremes are kept once they are asked for. */
const BLOCK = 16;
/** A box over more blocks than this takes the whole range for its bounds. */
const MOST_BLOCKS = 1024;
/** Metres, for rounding. */
const BOUNDS_MARGIN = 1e-6;

export class Surface {
  readonly rows: number;
  private readonly cellSize: Pair;
  private readonly metresPerLevel: number;
  /** The least and greatest level of each block; -1 until known. */
  private readonly blocks: Int32Array;

  constructor(readonly shape: SurfaceShape) {
    this.rows = shape.levels.length / shape.width;
    this.cellSize = pairOf(shape.cellSize);
    this.metresPerLevel = (shape.range[1] - shape.range[0]) / TOP_LEVEL;
    this.blocks = new Int32Array(2 * Math.ceil(shape.width / BLOCK) * Math.ceil(this.rows / BLOCK)).fill(-1);
  }

  private alongRow(row: number, column: number, share: number): number {
    const { levels, width } = this.shape;
    const first = Math.max(0, Math.min(this.rows - 1, row)) * width;
    const last = first + width - 1;
    const at = first + column;
    const after = Math.min(last, at + 1);
    return monotoneCubic(
      levels[Math.max(first, at - 1)],
      levels[at],
      levels[after],
      levels[Math.min(last, at + 2)],
      share,
    );
  }

  /** It passes through every point, has no crease along the grid's lines, and stays between the four points around it. */
  heightAt(x: number, z: number): number {
    const { width, range, origin, outside, skirt } = this.shape;
    const east = (x - origin[0]) / this.cellSize[0];
    const south = (z - origin[1]) / this.cellSize[1];
    const across = Math.max(0, Math.min(width - 1, east));
    const down = Math.max(0, Math.min(this.rows - 1, south));
    const column = Math.floor(across);
    const row = Math.floor(down);
    const share = across - column;
    const level = monotoneCubic(
      this.alongRow(row - 1, column, share),
      this.alongRow(row, column, share),
      this.alongRow(row + 1, column, share),
      this.alongRow(row + 2, column, share),
      down - row,
    );
    const height = range[0] + level * this.metresPerLevel;
    if (across === east && down === south) return height;
    const outX = (east - across) * this.cellSize[0];
    const outZ = (south - down) * this.cellSize[1];
    const out = Math.sqrt(outX * outX + outZ * outZ) / skirt;
    return out >= 1 ? outside : height + (outside - height) * out * out * (3 - 2 * out);
  }

  /** Gives the index of the block's least level. */
  private measureBlock(blockX: number, blockZ: number): number {
    const { levels, width } = this.shape;
    const at = 2 * (blockX + blockZ * Math.ceil(width / BLOCK));
    if (this.blocks[at] >= 0) return at;
    let least = TOP_LEVEL;
    let most = 0;
    for (let row = blockZ * BLOCK; row < Math.min(this.rows, (blockZ + 1) * BLOCK); row++) {
      for (let column = blockX * BLOCK; column < Math.min(width, (blockX + 1) * BLOCK); column++) {
        least = Math.min(least, levels[column + row * width]);
        most = Math.max(most, levels[column + row * width]);
      }
    }
    this.blocks.set([least, most], at);
    return at;
  }

  private levelsIn([west, east]: Pair, [north, south]: Pair): Pair {
    const { levels, width } = this.shape;
    const count = (east - west + 1) * (south - north + 1);
    if (count > MOST_BLOCKS * BLOCK * BLOCK) return [0, TOP_LEVEL];
    const side = count > BLOCK * BLOCK ? BLOCK : 1;
    let least = TOP_LEVEL;
    let most = 0;
    for (let z = Math.floor(north / side); z * side <= south; z++) {
      for (let x = Math.floor(west / side); x * side <= east; x++) {
        const at = side === 1 ? x + z * width : this.measureBlock(x, z);
        least = Math.min(least, side === 1 ? levels[at] : this.blocks[at]);
        most = Math.max(most, side === 1 ? levels[at] : this.blocks[at + 1]);
      }
    }
    return [least, most];
  }

  /** Heights that the ground stays between, under and over a box. */
  boundsIn({ min, max }: Box): { min: number; max: number } {
    const { width, range, origin, outside, skirt } = this.shape;
    let [leavesGrid, leavesSkirt] = [false, false];
    const [columns, rows] = [width, this.rows].map((points, n): Pair => {
      const [from, to] = [min, max].map((corner) => (corner[2 * n] - origin[n]) / this.cellSize[n]);
      leavesGrid ||= from < 0 || to > points - 1;
      leavesSkirt ||= Math.max(-to, from - (points - 1)) * this.cellSize[n] > skirt;
      const onGrid = (index: number) => Math.max(0, Math.min(points - 1, index));
      return [onGrid(Math.floor(from)), onGrid(Math.ceil(to))];
    });
    const heights = leavesSkirt
      ? []
      : this.levelsIn(columns, rows).map((level) => range[0] + level * this.metresPerLevel);
    if (leavesGrid) heights.push(outside);
    return { min: Math.min(...heights) - BOUNDS_MARGIN, max: Math.max(...heights) + BOUNDS_MARGIN };
  }
}
