import type { Grid } from './grid.js';
import type { Samples } from './sampling.js';

/** A brick is 8 cells a side: small enough that a miss is no hitch. It repeats its far faces, so a cell is in one brick. */
export const BRICK_BITS = 3;
export const BRICK_CELLS = 1 << BRICK_BITS;
export const BRICK_SIDE = BRICK_CELLS + 1;
export const BRICK_AREA = BRICK_SIDE * BRICK_SIDE;

const BRICK_SIZE = [BRICK_SIDE, BRICK_SIDE, BRICK_SIDE] as const;

/** Rock, a brick at a time. */
export interface BrickReader {
  /** Of the brick that holds the cell whose lowest corner is this whole-metre point. */
  samplesAt(x: number, y: number, z: number): Samples;
}

/** Of the brick that holds this cell. */
export const brickGrid = (x: number, y: number, z: number): Grid => ({
  origin: [x & -BRICK_CELLS, y & -BRICK_CELLS, z & -BRICK_CELLS],
  size: BRICK_SIZE,
  stride: 1,
});

// The compiler builds a module's own constants into its code, but looks exported ones up on every use.
const mask = BRICK_CELLS - 1;
const side = BRICK_SIDE;

export const indexInBrick = (x: number, y: number, z: number): number =>
  (x & mask) + side * ((y & mask) + side * (z & mask));
