import { BodySearch } from './bodies.js';
import { cellOf, type Layer } from './column.js';
import type { LiquidField } from './field.js';
import { fall } from './fall.js';
import { level } from './level.js';

/** Runs one half of a step on the awake columns. Those that both halves leave unchanged go to sleep. */
function runHalf(field: LiquidField, half: () => void): void {
  const { awake } = field;
  for (const column of awake) column.restless--;
  half();
  let kept = 0;
  for (const column of awake) {
    if (column.restless > 0) awake[kept++] = column;
    else column.isListed = column.isDriven = false;
  }
  awake.length = kept;
  field.changes++;
}

/** Searches under way. They are only a head start: one that is lost or out of date is begun again. */
const searches = new WeakMap<LiquidField, BodySearch>();

function currentSearch(field: LiquidField): BodySearch {
  if (!searches.get(field)?.isCurrent) searches.set(field, new BodySearch(field));
  return searches.get(field)!;
}

export const TICKS_PER_STEP = 4;

/** One tick's part of a step: a fall, two shares of the search for bodies, then the levelling. */
export function advanceLiquid(field: LiquidField, tick: number): void {
  field.step = Math.floor(tick / TICKS_PER_STEP);
  if (field.awake.length === 0) return void searches.delete(field);
  // The fall is the lightest part, so it takes the tick after which a recording takes its hash.
  const part = (tick + 1) % TICKS_PER_STEP;
  if (part === 0) runHalf(field, () => fall(field, [...field.awake]));
  else if (part === 3) runHalf(field, () => level(field, currentSearch(field)));
  else currentSearch(field).advance(part === 1 ? field.awake.length / 2 : Infinity);
}

/** A column that has just run dry still counts, since its neighbours may yet move. */
export function countAwakeCells({ awake }: LiquidField): number {
  const cellsOf = ({ bottom, top }: Layer) => cellOf(top - 1) - cellOf(bottom) + 1;
  let cells = 0;
  for (const column of awake) {
    cells += column.calm ? cellsOf(column.calm) : column.liquids().reduce((sum, layer) => sum + cellsOf(layer), 0) || 1;
  }
  return cells;
}
