// Tiled keeps a tile's flips in bits 31, 30 and 29 of its number. Bit 28 turns hexagons; Tiled keeps it when a map stops
// being hexagonal, so it is dropped.
import { FLIP_DIAGONAL, FLIP_HORIZONTAL, FLIP_VERTICAL } from '../grid.js';

const HORIZONTAL = 0x80000000;
const VERTICAL = 0x40000000;
const DIAGONAL = 0x20000000;

export const flipsOf = (globalId: number): number =>
  (globalId & HORIZONTAL ? FLIP_HORIZONTAL : 0) |
  (globalId & VERTICAL ? FLIP_VERTICAL : 0) |
  (globalId & DIAGONAL ? FLIP_DIAGONAL : 0);

export const globalIdOf = (tile: number, flips: number): number =>
  tile +
  (flips & FLIP_HORIZONTAL ? HORIZONTAL : 0) +
  (flips & FLIP_VERTICAL ? VERTICAL : 0) +
  (flips & FLIP_DIAGONAL ? DIAGONAL : 0);
