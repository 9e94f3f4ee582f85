import { AWAKE, cellOf, DRIVEN, UNTIL_SLEEP } from './column.js';
import { fall } from './fall.js';
import type { LiquidField } from './field.js';
import { level } from './level.js';

const TICKS_PER_STEP = 4;

/** Which part of a step a tick does, from 0. */
export const partOfStep = (tick: number): number => (tick + 1) % TICKS_PER_STEP;

/** Runs one half of a step on the awake columns. Those that both halves leave unchanged go to sleep. */
function runHalf(field: LiquidField, half: (field: LiquidField) => void): void {
  const { awake } = field;
  for (const column of awake) column.flags--;
  half(field);
  let kept = 0;
  for (const column of awake) {
    if (column.flags & UNTIL_SLEEP) awake[kept++] = column;
    else column.flags &= ~(AWAKE | DRIVEN);
  }
  awake.length = kept;
  if (kept === 0) field.currents.jets.clear();
}

/** Does one tick's quarter of a step: fall, or level, and after each the bookkeeping that would otherwise slow the next. */
export function advanceLiquid(field: LiquidField, tick: number): void {
  field.step = Math.floor(tick / TICKS_PER_STEP);
  const part = partOfStep(tick);
  if (part % 2 === 1) {
    field.bodies.refresh();
    field.checksum.settle();
  } else if (field.awake.length > 0) {
    if (part === 2) field.currents.fade();
    runHalf(field, part === 0 ? fall : level);
  }
}

/** Counts the cells of liquid in awake columns. A dry one counts as 1, since its neighbours may still move. */
export function countAwakeCells({ awake }: LiquidField): number {
  let cells = 0;
  for (const { lowest } of awake) {
    if (!lowest) cells++;
    for (let layer = lowest; layer; layer = layer.above) cells += cellOf(layer.top - 1) - cellOf(layer.bottom) + 1;
  }
  return cells;
}
