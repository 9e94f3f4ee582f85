import FlatQueue from 'flatqueue';
import { distance, type ReadonlyVec3, type Vec3 } from '../math/vector.js';
import { ABOVE, BELOW, cellOf, type Column, type Run } from './column.js';
import { displace } from './displace.js';
import type { LiquidField } from './field.js';
import { UNITS, type Fluid } from './kinds.js';

interface Cell {
  readonly column: Column;
  readonly y: number;
}

/** The most cells that one flood fill visits. Liquid that has found no room by then counts as buried. */
const MAX_SEARCH = 1 << 20;

/** Visits the cells that can be reached from some starting ones without crossing rock, lowest `rank` first. */
function* floodFrom(field: LiquidField, starts: readonly Cell[], rank: (cell: Cell) => number): Generator<Cell, void> {
  const queue = new FlatQueue<Cell>();
  const seen = new Map<Column, Set<number>>();
  const offer = (column: Column, y: number): void => {
    const cells = seen.get(column) ?? seen.set(column, new Set()).get(column)!;
    if (cells.has(y)) return;
    cells.add(y);
    const cell = { column, y };
    if (!field.isRock(column, y)) queue.push(cell, rank(cell));
  };
  for (const { column, y } of starts) offer(column, y);
  for (let visited = 0; queue.length > 0 && visited < MAX_SEARCH; visited++) {
    const cell = queue.pop()!;
    yield cell;
    offer(cell.column, cell.y - 1);
    offer(cell.column, cell.y + 1);
    for (let side = 0; side < 4; side++) offer(field.neighbour(cell.column, side), cell.y);
  }
}

/** Offsets to try for an open cell, since a point on the rock's surface often rounds into the rock. */
const NEARBY = [0, 1, -1].flatMap((dy) => [0, 1, -1].flatMap((dx) => [0, 1, -1].map((dz) => [dx, dy, dz])));

/** A pour inside its own kind comes out at the free face, since searching through a deep pool would be slow. */
function startingHeight(field: LiquidField, fluid: Fluid, { column, y }: Cell): number {
  const layer = column.layerFrom(y * UNITS);
  if (layer?.fluid !== fluid || layer.bottom > y * UNITS || layer.top < (y + 1) * UNITS) return y;
  if (field.fluidBeyond(layer, ABOVE).density < fluid.density) return cellOf(layer.top);
  return field.fluidBeyond(layer, BELOW).density > fluid.density ? cellOf(layer.bottom - 1) : y;
}

/** Adds liquid as a ball around the open cell nearest a point. It displaces whatever liquid is there. */
export function pourAt(field: LiquidField, fluid: Fluid, at: ReadonlyVec3, units: number, isDriven: boolean): void {
  const [x, nearY, z] = at.map((part) => Math.round(part) + 0);
  const [start] = NEARBY.map(([dx, dy, dz]): Vec3 => [x + dx, nearY + dy, z + dz])
    .filter((cell) => field.rock.sample(...cell) < 0)
    .sort((a, b) => distance(a, at) - distance(b, at))
    .map((cell) => ({ column: field.columnAt(cell[0], cell[2]), y: cell[1] }));
  const tally = field.tallies[fluid.index];
  tally.added += units;
  if (!start) return void (tally.buried += units);

  const y = startingHeight(field, fluid, start);
  const middle = y === start.y ? nearY : y;
  const squaredDistance = ({ column, y: at }: Cell) =>
    (column.x - x) * (column.x - x) + (at - middle) * (at - middle) + (column.z - z) * (column.z - z);
  const pushed: Run[] = [];
  let left = units;
  for (const { column, y: cell } of floodFrom(field, [{ column: start.column, y }], squaredDistance)) {
    for (const run of field.runsIn(column, cell * UNITS, (cell + 1) * UNITS)) {
      if (left === 0 || run.fluid === fluid) continue;
      run.top = Math.min(run.top, run.bottom + left);
      field.replace(column, run.bottom, run.top, fluid, isDriven);
      if (run.fluid.kind) pushed.push(run);
      left -= run.top - run.bottom;
    }
    if (left === 0) break;
  }
  tally.buried += left;
  displace(field, pushed, isDriven);
}
