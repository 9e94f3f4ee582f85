// What each stroke has buried or pushed out, so that undoing it can give that back. An undo is a change like any other, and
// leaves such a record for the redo.
import * as z from 'zod/mini';
import { scramble } from '../math/random.js';
import type { ReadonlyVec3 } from '../math/vector.js';
import { volumeOf, type Run, type Span } from './column.js';
import type { LiquidField } from './field.js';
import type { Witness } from './follow-terrain.js';
import { isAmbient, type Fluid } from './kinds.js';
import { byColumn } from './opened-space.js';
import { addToStock, gatherRunoff, stockAround, stockSchema } from './runoff.js';

/** Numbers for a run: x, z, kind, bottom and top. */
const RUN_LENGTH = 5;

const displacementSchema = z.object({
  stroke: z.uint32(),
  /** Its stroke has been rewound, but other rock is still in these places. Whichever undo opens them refills them. */
  isOwed: z.boolean(),
  /** When it began. Liquid that has moved since may be what it pushed out. */
  step: z.int(),
  /** By kind: units that it buried, and all that had escaped for other reasons. */
  buried: z.array(z.int()),
  escapedBefore: z.array(z.int()),
  /** What the tiles around would hold if none of the liquid had run into them. */
  stock: stockSchema,
  runs: z.array(z.int()).check(z.refine((runs) => runs.length % RUN_LENGTH === 0)),
  checksum: z.int(),
});

export const displacementsSchema = z.array(displacementSchema);

type Displacement = z.output<typeof displacementSchema>;

/** Oldest first. */
export type Displacements = Displacement[];

const recordOf = (all: Displacements, stroke: number): Displacement | undefined =>
  all.findLast((each) => each.stroke === stroke && !each.isOwed);

function record(
  field: LiquidField,
  all: Displacements,
  stroke: number,
  runs: readonly Run[],
  displace: () => void,
): void {
  const { tallies, step } = field;
  let displacement = recordOf(all, stroke);
  if (displacement) {
    for (const { column, fluid, bottom, top } of runs) addToStock(displacement.stock, column, fluid, bottom - top);
  } else {
    const [escapedBefore, stock] = [tallies.map(({ escaped }) => escaped), stockAround(field, runs[0].column)];
    all.push((displacement = { stroke, isOwed: false, step, buried: [], escapedBefore, stock, runs: [], checksum: 0 }));
  }
  for (const { column, fluid, bottom, top } of runs) {
    for (const part of [column.x, column.z, fluid.index, bottom, top]) {
      displacement.runs.push(part);
      displacement.checksum = scramble((displacement.checksum + part) | 0);
    }
  }
  const unexplained = tallies.map(({ buried }, kind) => buried - (displacement.buried[kind] ?? 0));
  displace();
  displacement.buried = tallies.map(({ buried }, kind) => buried - unexplained[kind]);
}

/** Takes the parts that have opened out of a record's runs, and gives them by kind. */
function takeOpened(field: LiquidField, displacement: Displacement, opened: readonly Span[]): Span[][] {
  const [openIn, places] = [byColumn(opened), field.fluids.map((): Span[] => [])];
  for (const spans of openIn.values()) spans.sort((a, b) => a.bottom - b.bottom);
  const { runs } = displacement;
  displacement.runs = [];
  for (let at = 0; at < runs.length; at += RUN_LENGTH) {
    const [x, z, kind, lowest, highest] = runs.slice(at, at + RUN_LENGTH);
    let from = lowest;
    for (const span of openIn.get(field.columnAt(x, z)) ?? []) {
      const [bottom, top] = [Math.max(from, span.bottom), Math.min(highest, span.top)];
      if (bottom >= top) continue;
      if (from < bottom) displacement.runs.push(x, z, kind, from, bottom);
      places.at(kind)?.push({ column: span.column, bottom, top: (from = top) });
    }
    if (from < highest) displacement.runs.push(x, z, kind, from, highest);
  }
  return places;
}

/** Takes up to so many units out of some runs. Gives how many it took. */
function takeFrom(runs: readonly Run[], units: number): number {
  let left = units;
  for (const run of runs) {
    const amount = Math.min(left, run.top - run.bottom);
    run.top -= amount;
    left -= amount;
  }
  return units - left;
}

/** Fills places from what was buried, then what ran off, then what this change has pushed out, then what escaped. */
function refill(
  field: LiquidField,
  record: Displacement,
  fluid: Fluid,
  places: Span[],
  pushed: readonly Run[],
  since: number,
): void {
  const { index } = fluid;
  const [tally, wanted] = [field.tallies[index], volumeOf(places)];
  let found = Math.min(wanted, tally.buried, record.buried[index] ?? 0);
  tally.buried -= found;
  if (found > 0) record.buried[index] -= found;
  const inHand = pushed.filter((run) => run.fluid === fluid);
  found += gatherRunoff(field, fluid, { from: places, since, stock: record.stock, inHand }, wanted - found);
  found += takeFrom(inHand, wanted - found);
  const recalled = Math.min(wanted - found, Math.max(0, tally.escaped - (record.escapedBefore[index] ?? 0)));
  tally.escaped -= recalled;
  found += recalled;
  for (const { column, bottom, top } of places) {
    for (const run of field.runsIn(column, bottom, top)) {
      const amount = isAmbient(run.fluid) ? Math.min(found, run.top - run.bottom) : 0;
      if (amount === 0) continue;
      field.replace(column, run.bottom, run.bottom + amount, fluid, true);
      found -= amount;
    }
  }
  tally.buried += found;
}

function giveBack(field: LiquidField, all: Displacements, opened: readonly Span[], pushed: readonly Run[]): void {
  // What one stroke pushed out, a later one may have pushed on, so the trail begins with the earliest.
  let since = Infinity;
  for (const displacement of all.filter(({ isOwed }) => isOwed)) {
    takeOpened(field, displacement, opened).forEach((places, kind) => {
      if (places.length === 0) return;
      since = Math.min(since, displacement.step);
      refill(field, displacement, field.fluids[kind], places, pushed, since);
      for (const { column, bottom, top } of places)
        addToStock(displacement.stock, column, field.fluids[kind], top - bottom);
    });
    if (displacement.runs.length === 0) all.splice(all.indexOf(displacement), 1);
  }
}

/** For a change that belongs to a stroke. `isRewind` says that it undoes or redoes that. */
export function witnessStroke(field: LiquidField, all: Displacements, stroke: number, isRewind: boolean): Witness {
  const earlier = isRewind && recordOf(all, stroke);
  if (earlier) earlier.isOwed = true;
  const mayGiveBack = isRewind && all.some(({ isOwed }) => isOwed);
  return {
    opened: mayGiveBack ? (spans, pushed) => giveBack(field, all, spans, pushed) : undefined,
    buried: (runs, displace) => record(field, all, stroke, runs, displace),
  };
}

/** So that no undo takes a pour for what its stroke pushed out. */
export function notePour(all: Displacements, fluid: Fluid, [x, , z]: ReadonlyVec3, units: number): void {
  for (const { stock } of all) addToStock(stock, { x: Math.round(x), z: Math.round(z) }, fluid, units);
}

/** So that no undo brings back what was pumped away. */
export function notePumping(all: Displacements, { index }: Fluid, units: number): void {
  for (const { escapedBefore } of all) if (index < escapedBefore.length) escapedBefore[index] += units;
}
