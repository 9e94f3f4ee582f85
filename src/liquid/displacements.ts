// What each stroke has buried or pushed out, so that undoing it can give that back. An undo is a change like any other, and
// leaves such a record for the redo.
import * as z from 'zod/mini';
import { scramble } from '../math/random.js';
import { clamp } from '../math/vector.js';
import { BELOW, cellOf, volumeOf, type Layer, type Run, type Span } from './column.js';
import type { LiquidField } from './field.js';
import type { Witness } from './follow-terrain.js';
import { isAmbient, SEA, SKY, type Fluid } from './kinds.js';
import { byColumn } from './opened-space.js';

/** Numbers for a run: x, z, kind, bottom and top. */
const RUN_LENGTH = 5;
/** Metres. Liquid that has been pushed out is looked for no further from where it was. */
const SEARCH_REACH = 1024;

export const displacementSchema = z.object({
  /** When it began. Liquid that has moved since may be what it pushed out. */
  step: z.int(),
  /** By kind: units that it buried, and all that had escaped before it began. */
  buried: z.array(z.int()),
  escapedBefore: z.array(z.int()),
  runs: z.array(z.int()).check(z.refine((runs) => runs.length % RUN_LENGTH === 0)),
  checksum: z.int(),
});

type Displacement = z.output<typeof displacementSchema>;

/** By stroke. */
export type Displacements = Map<number, Displacement>;

function record(
  field: LiquidField,
  all: Displacements,
  stroke: number,
  runs: readonly Run[],
  displace: () => void,
): void {
  const { tallies, step } = field;
  if (!all.has(stroke))
    all.set(stroke, {
      step,
      buried: tallies.map(() => 0),
      escapedBefore: tallies.map(({ escaped }) => escaped),
      runs: [],
      checksum: 0,
    });
  const displacement = all.get(stroke)!;
  for (const { column, fluid, bottom, top } of runs) {
    for (const part of [column.x, column.z, fluid.index, bottom, top]) {
      displacement.runs.push(part);
      displacement.checksum = scramble((displacement.checksum + part) | 0);
    }
  }
  const buriedBefore = tallies.map(({ buried }) => buried);
  displace();
  displacement.buried = tallies.map(
    ({ buried }, kind) => (displacement.buried[kind] ?? 0) + buried - buriedBefore[kind],
  );
}

/** What was around a layer, to close up behind it. */
function mediumOf(field: LiquidField, layer: Layer): Fluid {
  if (layer.fluid === field.air) return SEA;
  const isDry =
    layer.fluid === field.water ||
    field.isDryAbove(layer.column, layer.top) ||
    field.fluidBeyond(layer, BELOW) === field.air;
  return isDry ? SKY : SEA;
}

/** Takes up to so many units from the layers that have gained liquid since a step, nearest first. Gives how many it took. */
function gather(field: LiquidField, fluid: Fluid, near: Span, since: number, units: number): number {
  const { x, z } = near.column;
  const layers = field
    .tilesIn({ min: [x - SEARCH_REACH, 0, z - SEARCH_REACH], max: [x + SEARCH_REACH, 0, z + SEARCH_REACH] })
    .filter((tile) => units > 0 && tile.pack().length > 0)
    .flatMap((tile) => field.columnsOf(tile).flatMap((column) => column?.liquids() ?? []))
    .filter((layer) => layer.fluid === fluid && layer.turn >= since);
  const gapTo = ({ column, bottom }: Layer) =>
    Math.abs(column.x - x) + Math.abs(column.z - z) + Math.abs(cellOf(bottom - near.bottom));
  let taken = 0;
  for (const layer of layers.sort((a, b) => gapTo(a) - gapTo(b))) {
    const amount = Math.min(units - taken, layer.top - layer.bottom);
    if (amount === 0) continue;
    const bottom = fluid === field.air ? layer.bottom : layer.top - amount;
    field.create(layer.column, bottom, bottom + amount, mediumOf(field, layer), true);
    taken += amount;
  }
  return taken;
}

/** Puts liquid back into those of its old places that are open again: first what was buried, then what escaped, then the rest. */
function giveBack(
  field: LiquidField,
  { step, buried, escapedBefore, runs }: Displacement,
  opened: readonly Span[],
): void {
  const openIn = byColumn(opened);
  for (const fluid of field.fluids) {
    const places: Span[] = [];
    for (let at = 0; at < runs.length; at += RUN_LENGTH) {
      const [x, z, kind, bottom, top] = runs.slice(at, at + RUN_LENGTH);
      if (kind !== fluid.index) continue;
      for (const span of openIn.get(field.columnAt(x, z)) ?? []) {
        const place = { column: span.column, bottom: Math.max(bottom, span.bottom), top: Math.min(top, span.top) };
        if (place.bottom < place.top) places.push(place);
      }
    }
    if (places.length === 0) continue;
    const tally = field.tallies[fluid.index];
    const wanted = volumeOf(places);
    const unburied = Math.min(wanted, tally.buried, buried[fluid.index] ?? 0);
    const recalled = clamp(tally.escaped - (escapedBefore[fluid.index] ?? 0), 0, wanted - unburied);
    tally.buried -= unburied;
    tally.escaped -= recalled;
    let left = unburied + recalled + gather(field, fluid, places[0], step, wanted - unburied - recalled);
    for (const { column, bottom, top } of places) {
      for (const run of field.runsIn(column, bottom, top)) {
        const amount = isAmbient(run.fluid) ? Math.min(left, run.top - run.bottom) : 0;
        if (amount > 0) field.replace(column, run.bottom, run.bottom + amount, fluid, true);
        left -= amount;
      }
    }
    tally.buried += left;
  }
}

/** For a change that belongs to a stroke. `isRewind` says that it undoes or redoes that. */
export function witnessStroke(field: LiquidField, all: Displacements, stroke: number, isRewind: boolean): Witness {
  const earlier = isRewind ? all.get(stroke) : undefined;
  if (earlier) all.delete(stroke);
  return {
    opened: earlier && ((spans) => giveBack(field, earlier, spans)),
    buried: (runs, displace) => record(field, all, stroke, runs, displace),
  };
}
