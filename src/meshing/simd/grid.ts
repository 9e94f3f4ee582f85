// A grid being meshed, as src/meshing/cubes/march.ts lays it out: a record of doubles.
// Samples run x fastest. Cells and edges are named by the spot of their lowest sample in its slice, x + nx * y.

/** The size along x; those along y and z follow. */
export const SIZE = 0;
export const PADDING = 3;
export const ISO = 4;
/** The least distance, in cells, between a vertex and a sample. */
export const END_GAP = 5;
/** Addresses: the case table, a byte a spot from `markStarts`, and `SPOT_BYTES` a spot for the numbers of vertices. */
export const CASES = 6;
export const STARTS = 7;
export const SLOTS = 8;
/** `listCells` leaves its counts here. */
export const VERTEX_COUNT = 9;
export const INDEX_COUNT = 10;

/** Slices are taken this many spots at a time, so that a place in a batch fits 16 bits and its lists stay in cache. */
export const BATCH = 4096;

/**
 * A spot has eight slots for vertices: on four edges along x (at y and y + 1, in two slices), two along y (in two slices)
 * and two along z (at y and y + 1). So a cell finds all of its own at its spot and the next, whatever the grid's width.
 * In odd slices the lowest bit of a slot's number is flipped, which makes the last slice's near side this one's far side.
 */
export const SPOT_BYTES = 32;

/** A case is the slots of up to 15 triangle corners, a byte each, and then their number. */
export const CASE_BYTES = 16;

export function numberOf(grid: usize, field: usize): f64 {
  return load<f64>(grid + 8 * field);
}

export function integerOf(grid: usize, field: usize): i32 {
  return numberOf(grid, field) as i64 as i32;
}

export function cornerCountOf(cases: usize, pattern: i32): i32 {
  return load<u8>(cases + CASE_BYTES * pattern, CASE_BYTES - 1);
}
