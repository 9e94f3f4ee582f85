import type { ReadonlyVec3 } from '../math/vector.js';
import { finish } from '../state/steps.js';
import type { LiquidField } from './field.js';
import { isAmbient, UNITS, type Fluid } from './kinds.js';
import { floodFrom, type Cell } from './pour.js';

/** Metres searched from a site for a floor, or for a roof. */
const SEARCH_DEPTH = 48;
/** A basin of fewer cells is skipped for the one that it spills into, up to MAX_SPILLS times. */
const SMALLEST_BASIN = 24;
const MAX_SPILLS = 12;
/** Units in a basin's top cells: under half, since the rock's true rim may be as low as their centres. */
const TOP_FILL = 115;

/** Finds the first open cell against rock, going down (-1) or up (1) from a site. It yields at each cell. */
export function* findRestingCell(
  field: LiquidField,
  [x, y, z]: ReadonlyVec3,
  way: number,
): Generator<void, Cell | undefined> {
  for (let at = y; Math.abs(at - y) < SEARCH_DEPTH; at += way) {
    yield;
    if (field.rock.sample(x, at, z) < 0 && field.rock.sample(x, at + way, z) >= 0)
      return { column: field.columnAt(x, z), y: at };
  }
  return undefined;
}

const settlingDirection = (field: LiquidField, fluid: Fluid, [, y]: ReadonlyVec3): number =>
  fluid.density > field.ambientAt(y * UNITS).density ? -1 : 1;

/**
 * Flood-fills the hollow under a site, or for a light liquid the dome above it, and returns the whole levels that fit
 * in `maxCells`. It changes nothing, and yields at each cell, so that a prefetch can spread it over frames.
 */
export function* searchBasin(
  field: LiquidField,
  fluid: Fluid,
  site: ReadonlyVec3,
  maxCells: number,
): Generator<void, Cell[]> {
  const way = settlingDirection(field, fluid, site);
  let start = yield* findRestingCell(field, site, way);
  for (let spills = 0; start && spills <= MAX_SPILLS; spills++) {
    const cells: Cell[] = [];
    let [level, complete] = [start.y, 0];
    const flooding = floodFrom(field, [start], ({ y }) => -way * y);
    start = undefined;
    for (const cell of flooding) {
      yield;
      // Moves on only to a deeper hollow, or two small ones side by side would pass the search back and forth.
      if (way * (cell.y - cells[0]?.y) > 0 && complete < SMALLEST_BASIN) {
        start = yield* findRestingCell(field, [cell.column.x, cell.y, cell.column.z], way);
        break;
      }
      if (way * (cell.y - level) < 0) [level, complete] = [cell.y, cells.length];
      if (cells.push(cell) > maxCells) break;
    }
    if (complete >= SMALLEST_BASIN) return cells.slice(0, complete);
  }
  return [];
}

/** Fills what `searchBasin` finds with liquid at rest. */
export function fillBasin(field: LiquidField, fluid: Fluid, site: ReadonlyVec3, maxCells: number): void {
  const way = settlingDirection(field, fluid, site);
  const cells = finish(searchBasin(field, fluid, site, maxCells));
  const surface = way * cells.reduce((least, { y }) => Math.min(least, way * y), Infinity);
  for (const { column, y } of cells) {
    const fill = y === surface ? TOP_FILL : UNITS;
    const from = y * UNITS + (way > 0 ? UNITS - fill : 0);
    for (const { fluid: present, bottom, top } of field.runsIn(column, from, from + fill)) {
      if (!isAmbient(present)) continue;
      field.replace(column, bottom, top, fluid, false);
      field.tallies[fluid.index].added += top - bottom;
    }
  }
}
