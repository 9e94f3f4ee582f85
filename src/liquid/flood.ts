import FlatQueue from 'flatqueue';
import { blankRun, cellOf, SIDES, type Column, type Run, type Span } from './column.js';
import type { LiquidGrid } from './grid.js';
import { ROCK, UNITS } from './kinds.js';

/** Sea and sky have no end, so they are taken in bands of this many cells. */
const BAND_CELLS = 16;

/** All of the layer that a run is part of, or of the sea or sky within its band. */
function wholeOf(grid: LiquidGrid, { column, layer, bottom }: Run): Run {
  const floor = layer?.bottom ?? Math.floor(cellOf(bottom) / BAND_CELLS) * BAND_CELLS * UNITS;
  const ceiling = layer?.top ?? floor + BAND_CELLS * UNITS;
  const run = grid.readRun(column, floor, ceiling, blankRun());
  while (run.top <= bottom) grid.readRun(column, run.top, ceiling, run);
  return run;
}

/** The open stretches that touch a run: over it, under it, then beside it. */
export function runsAround(grid: LiquidGrid, { column, bottom, top }: Span): Run[] {
  const runs = [...grid.runsIn(column, top, top + 1), ...grid.runsIn(column, bottom - 1, bottom)];
  for (let side = 0; side < SIDES; side++) runs.push(...grid.runsIn(grid.neighbour(column, side), bottom, top));
  return runs.filter(({ fluid }) => fluid !== ROCK);
}

/**
 * Spreads from some runs through those that `crosses` allows: nearest first, or lowest `rank` first. It yields each of those once, whole, and
 * each stretch of anything else that they touch. The columns must not change meanwhile.
 */
export function* flood(
  grid: LiquidGrid,
  starts: readonly Run[],
  crosses: (run: Run) => boolean,
  rank?: (run: Run) => number,
): Generator<Run, void> {
  const seen = new Map<Column, Run[]>();
  const queue = new FlatQueue<Run>();
  for (let count = 0, touched = starts; ; touched = runsAround(grid, queue.pop()!)) {
    for (const run of touched) {
      if (!crosses(run)) {
        yield run;
        continue;
      }
      const known = seen.get(run.column);
      if (known?.some(({ bottom, top }) => bottom <= run.bottom && run.bottom < top)) continue;
      const whole = wholeOf(grid, run);
      if (!known?.push(whole)) seen.set(run.column, [whole]);
      queue.push(whole, rank?.(whole) ?? count++);
      yield whole;
    }
    if (queue.length === 0) return;
  }
}
