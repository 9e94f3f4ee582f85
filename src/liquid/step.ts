import { cellOf, type Layer } from './column.js';
import type { LiquidField } from './field.js';
import { fall } from './fall.js';
import { Levelling, Transfer } from './level.js';

const TICKS_PER_STEP = 4;

/** Which part of a step a tick does, from 0. */
export const partOfStep = (tick: number): number => (tick + 1) % TICKS_PER_STEP;

/** The fraction of the body search done on the same tick as the fall, estimated from the last search's size. */
const EARLY_SHARE = 0.4;

/** Steps a field. It holds only work done in advance, which is redone if lost or stale, so it need not be saved. */
export class LiquidStepper {
  private readonly transfer = new Transfer();
  private levelling: Levelling | undefined;

  constructor(private readonly field: LiquidField) {}

  /** Does one tick's quarter of a step: fall and begin the search; finish the search; plan; level. */
  advance(tick: number): void {
    const { field } = this;
    field.step = Math.floor(tick / TICKS_PER_STEP);
    const part = partOfStep(tick);
    if (field.awake.length === 0) this.levelling = undefined;
    else if (part === 0) {
      const lastSize = this.levelling?.search.searched ?? 0;
      this.runHalf(() => fall(field, [...field.awake]));
      this.currentLevelling().search.advance(EARLY_SHARE * Math.max(lastSize, field.awake.length));
    } else if (part === 1) this.currentLevelling().search.advance(Infinity);
    else if (part === 2) this.currentLevelling().plan();
    else this.runHalf(() => this.currentLevelling().finish());
  }

  private currentLevelling(): Levelling {
    if (!this.levelling?.search.isCurrent) this.levelling = new Levelling(this.field, this.transfer);
    return this.levelling;
  }

  /** Runs one half of a step on the awake columns. Those that both halves leave unchanged go to sleep. */
  private runHalf(half: () => void): void {
    const { awake } = this.field;
    for (const column of awake) column.untilSleep--;
    half();
    let kept = 0;
    for (const column of awake) {
      if (column.untilSleep > 0) awake[kept++] = column;
      else column.isAwake = column.isDriven = false;
    }
    awake.length = kept;
    this.field.changes++;
  }
}

/** Counts the cells of liquid in awake columns. A dry one counts as 1, since its neighbours may still move. */
export function countAwakeCells({ awake }: LiquidField): number {
  const cellsOf = ({ bottom, top }: Layer) => cellOf(top - 1) - cellOf(bottom) + 1;
  let cells = 0;
  for (const column of awake) {
    cells += column.restingLayer
      ? cellsOf(column.restingLayer)
      : column.liquids().reduce((sum, layer) => sum + cellsOf(layer), 0) || 1;
  }
  return cells;
}
