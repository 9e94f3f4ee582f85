import FlatQueue from 'flatqueue';
import { distance, type ReadonlyVec3, type Vec3 } from '../math/vector.js';
import type { Column } from './column.js';
import type { LiquidField } from './field.js';
import { isAmbient, UNITS, type Fluid } from './kinds.js';

export interface Cell {
  readonly column: Column;
  readonly y: number;
}

/** The most cells that one flood fill visits. Liquid that has found no room by then counts as buried. */
const MAX_SEARCH = 1 << 20;

/** Visits the cells that can be reached from some starting ones without crossing rock, lowest `rank` first. */
export function* floodFrom(
  field: LiquidField,
  starts: readonly Cell[],
  rank: (cell: Cell, parentRank: number) => number,
): Generator<Cell, void> {
  const queue = new FlatQueue<Cell>();
  const seen = new Map<Column, Set<number>>();
  const offer = (column: Column, y: number, parentRank: number, isStart = false): void => {
    const cells = seen.get(column) ?? seen.set(column, new Set()).get(column)!;
    if (cells.has(y)) return;
    cells.add(y);
    field.requireRock(column, y * UNITS, (y + 1) * UNITS);
    const cell = { column, y };
    if (isStart || !column.isRock(y)) queue.push(cell, rank(cell, parentRank));
  };
  for (const { column, y } of starts) offer(column, y, 0, true);
  for (let visited = 0; queue.length > 0 && visited < MAX_SEARCH; visited++) {
    const reached = queue.peekValue()!;
    const cell = queue.pop()!;
    yield cell;
    offer(cell.column, cell.y - 1, reached);
    offer(cell.column, cell.y + 1, reached);
    for (let side = 0; side < 4; side++) offer(field.neighbour(cell.column, side), cell.y, reached);
  }
}

/** Units of each fluid that are still to be placed. */
export type Unplaced = Map<Fluid, number>;

export const addTo = (unplaced: Unplaced, fluid: Fluid, units: number) =>
  unplaced.set(fluid, (unplaced.get(fluid) ?? 0) + units);

/** Fills the cells, in order, with the unplaced fluids. Only `pusher` may displace other liquids. */
export function placeLiquid(
  field: LiquidField,
  cells: Iterable<Cell>,
  unplaced: Unplaced,
  isDriven: boolean,
  pusher?: Fluid,
): void {
  for (const { column, y } of cells) {
    for (const [fluid, units] of unplaced) {
      let left = units;
      for (const slice of column.slices(y * UNITS, (y + 1) * UNITS)) {
        const isPushed = fluid === pusher && slice.fluid.kind !== undefined && slice.fluid !== fluid;
        if (left === 0 || !(isPushed || isAmbient(slice.fluid))) continue;
        const amount = Math.min(left, slice.top - slice.bottom);
        field.replace(column, slice.bottom, slice.bottom + amount, fluid, isDriven);
        if (isPushed) addTo(unplaced, slice.fluid, amount);
        left -= amount;
      }
      if (left > 0) unplaced.set(fluid, left);
      else unplaced.delete(fluid);
    }
    if (unplaced.size === 0) return;
  }
  for (const [fluid, units] of unplaced) field.tallies[fluid.index].buried += units;
}

/** Offsets to try for an open cell, since a point on the rock's surface often rounds into the rock. */
const NEARBY = [0, 1, -1].flatMap((dy) => [0, 1, -1].flatMap((dx) => [0, 1, -1].map((dz) => [dx, dy, dz])));

/** Adds liquid as a ball around the open cell nearest a point. What it displaces goes to the nearest ambient. */
export function pourAt(field: LiquidField, fluid: Fluid, at: ReadonlyVec3, units: number, isDriven: boolean): void {
  const [x, y, z] = at.map((part) => Math.round(part) + 0);
  const starts = NEARBY.map(([dx, dy, dz]): Vec3 => [x + dx, y + dy, z + dz])
    .filter((cell) => field.rock.sample(...cell) < 0)
    .sort((a, b) => distance(a, at) - distance(b, at))
    .slice(0, 1)
    .map((cell) => ({ column: field.columnAt(cell[0], cell[2]), y: cell[1] }));
  const squaredDistance = ({ column, y: at }: Cell) =>
    (column.x - x) * (column.x - x) + (at - y) * (at - y) + (column.z - z) * (column.z - z);
  field.tallies[fluid.index].added += units;
  placeLiquid(field, floodFrom(field, starts, squaredDistance), new Map([[fluid, units]]), isDriven, fluid);
}
