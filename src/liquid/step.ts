import { cellOf, type Column } from './column.js';
import type { LiquidField } from './field.js';

/** Runs one half of a step, `fall` or `level`, on the awake columns. Those that both halves leave unchanged go to sleep. */
export function runHalfStep(field: LiquidField, half: (field: LiquidField, columns: readonly Column[]) => void): void {
  if (field.awake.length === 0) return;
  const columns = [...field.awake];
  for (const column of columns) column.restless--;
  half(field, columns);
  field.awake = field.awake.filter((column) => {
    if (column.restless === 0) column.isListed = column.isDriven = false;
    return column.isListed;
  });
}

/** A column that has just run dry still counts, since its neighbours may yet move. */
export function countAwakeCells({ awake }: LiquidField): number {
  const wetCells = (column: Column) =>
    column.liquids().reduce((sum, { bottom, top }) => sum + cellOf(top - 1) - cellOf(bottom) + 1, 0);
  return awake.reduce((sum, column) => sum + Math.max(1, wetCells(column)), 0);
}
