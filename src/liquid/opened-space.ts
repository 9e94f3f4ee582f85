// Space that an edit opens is air if it touches air or sky and no sea. Otherwise it is sea.
import { volumeOf, type Column, type Run, type Span } from './column.js';
import type { LiquidField } from './field.js';
import { runsAround } from './flood.js';
import { SEA } from './kinds.js';
import { dugPond, turnToWater } from './sea.js';

const overlapOf = (a: Span, b: Span): number => Math.max(0, Math.min(a.top, b.top) - Math.max(a.bottom, b.bottom));

export function byColumn<Each extends Span>(spans: readonly Each[]): Map<Column, Each[]> {
  const found = new Map<Column, Each[]>();
  for (const span of spans) if (!found.get(span.column)?.push(span)) found.set(span.column, [span]);
  return found;
}

/** Splits spans into groups that touch. */
export function connectedGroups<Each extends Span>(field: LiquidField, spans: readonly Each[]): Each[][] {
  const [inColumn, left] = [byColumn(spans), new Set(spans)];
  const groups: Each[][] = [];
  for (const first of left) {
    const group = [first];
    left.delete(first);
    for (const span of group) {
      const { column, bottom, top } = span;
      for (const other of inColumn.get(column)!)
        if ((other.bottom === top || other.top === bottom) && left.delete(other)) group.push(other);
      for (let side = 0; side < 4; side++)
        for (const other of inColumn.get(field.neighbour(column, side)) ?? [])
          if (overlapOf(span, other) > 0 && left.delete(other)) group.push(other);
    }
    groups.push(group);
  }
  return groups;
}

const isWithin = (run: Run, spans: readonly Span[] = []): boolean =>
  spans.reduce((sum, span) => sum + overlapOf(run, span), 0) === run.top - run.bottom;

/** Makes air of whatever is still sea in the opened spans, where they are dry. */
export function fillOpenedSpace(field: LiquidField, opened: readonly Span[]): void {
  const spans = opened
    .flatMap(({ column, bottom, top }) => field.runsIn(column, bottom, top))
    .filter(({ fluid }) => fluid === SEA);
  const inColumn = byColumn(spans);
  const ponds: Run[][] = [];
  for (const group of connectedGroups(field, spans)) {
    const around = group.flatMap((span) => runsAround(field, span));
    if (!around.some(({ column, fluid, bottom }) => fluid !== SEA && field.isDryAbove(column, bottom))) continue;
    const sea = around.find((run) => run.fluid === SEA && !isWithin(run, inColumn.get(run.column)));
    // A puddle on the floor of a sealed room is not the sea.
    const pond = sea ? dugPond(field, sea, volumeOf(group)) : [];
    if (!pond) continue;
    for (const { column, bottom, top } of group) field.create(column, bottom, top, field.air, true);
    ponds.push(pond);
  }
  // Only now, since one group's pond may take in another group that is to be air.
  turnToWater(field, ponds.flat(), true);
}
