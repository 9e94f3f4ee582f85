import { cellOf, type Layer } from './column.js';
import type { LiquidField } from './field.js';
import { fall } from './fall.js';
import { Levelling, Sides } from './level.js';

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

/** Levellings under way. They are only a head start: one that is lost or out of date is begun again. */
const headStarts = new WeakMap<LiquidField, { sides: Sides; levelling: Levelling }>();

function currentLevelling(field: LiquidField): Levelling {
  const { sides = new Sides(), levelling } = headStarts.get(field) ?? {};
  if (levelling?.search.isCurrent) return levelling;
  return headStarts.set(field, { sides, levelling: new Levelling(field, sides) }).get(field)!.levelling;
}

const TICKS_PER_STEP = 4;

/** Which part of a step a tick does, from 0. */
export const partOfStep = (tick: number): number => (tick + 1) % TICKS_PER_STEP;

/** Of the search, the part that shares a tick with the fall. The last search's size stands for this one's. */
const EARLY_SHARE = 0.4;

/** One tick's part of a step, each of about equal cost: fall and begin the search; search; plan; level. */
export function advanceLiquid(field: LiquidField, tick: number): void {
  field.step = Math.floor(tick / TICKS_PER_STEP);
  if (field.awake.length === 0) return void headStarts.delete(field);
  const part = partOfStep(tick);
  if (part === 0) {
    const lastSize = headStarts.get(field)?.levelling.search.searched ?? 0;
    runHalf(field, () => fall(field, [...field.awake]));
    currentLevelling(field).search.advance(EARLY_SHARE * Math.max(lastSize, field.awake.length));
  } else if (part === 1) currentLevelling(field).search.advance(Infinity);
  else if (part === 2) currentLevelling(field).plan();
  else runHalf(field, () => currentLevelling(field).finish());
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
