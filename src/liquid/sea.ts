// Where the sea meets a dry place that is open to the sky. What comes in is `water`, which can be dammed and pumped, and
// is the sea again once it stands level with it.
import { scramble } from '../math/random.js';
import { byPlace } from './by-place.js';
import { ABOVE, blankRun, cellOf, SIDES, type Column, type Layer, type Run, type Boundary } from './column.js';
import type { Contacts } from './contacts.js';
import type { LiquidField } from './field.js';
import { flood } from './flood.js';
import { SEA, STEPS_PER_SECOND, UNITS } from './kinds.js';
import { PlacePicker } from './place-picker.js';

/** Metres a second squared. */
const GRAVITY = 9.8;
/** The share of the ideal flow that gets through a sharp-edged opening. */
const DISCHARGE = 0.6;
/** Cubic metres. Any larger stretch of sea is taken to go on for ever. */
const LARGEST_POND = 16_384;
/** Metres. So is one that reaches further than this from where it is met. */
const LONGEST_POND = 320;
/** Units a step that one column of a jet carries. They fall clear before the next come. */
const JET_LOAD = 96;

/** A stretch of sea, and the layer that it touches. */
export interface Opening {
  readonly sea: Run;
  readonly layer: Layer;
  /** Of the layer. */
  readonly side: number;
}

export function openingsOf(field: LiquidField, contacts: Contacts, sea: Boundary): Opening[] {
  const picker = new PlacePicker(contacts, [sea], 'givers');
  const layers = picker.takeAll().map(({ layer }) => layer);
  picker.putBack(() => false);
  return layers
    .filter(({ bottom }) => bottom < field.waterline)
    .sort(byPlace)
    .flatMap((layer) => {
      const { list, count } = contacts.read(layer);
      return list
        .slice(0, count)
        .flatMap((contact) => (contact.fluid === SEA ? { sea: { ...contact }, layer, side: contact.side } : []));
    });
}

/** Units a step, by Torricelli's law. `level` is that of the water behind the opening. */
export function inflowThrough({ waterline }: LiquidField, { sea, side }: Opening, level: number): number {
  let units = 0;
  // A tall opening is taken a metre at a time, since its head varies.
  for (let bottom = sea.bottom; bottom < sea.top; bottom += UNITS) {
    const area = side < SIDES ? Math.min(UNITS, sea.top - bottom) : UNITS;
    const head = Math.max(0, waterline - Math.max(level, bottom + (side < SIDES ? area / 2 : 0))) / UNITS;
    units += (area * DISCHARGE * Math.sqrt(2 * GRAVITY * head)) / STEPS_PER_SECOND;
  }
  return Math.ceil(units);
}

const probe = blankRun();

/** Puts up to so many units of water in a column's air, from a height up. Gives how many. */
function spray(field: LiquidField, column: Column, height: number, units: number, isDriven: boolean): number {
  // An earlier opening may have filled the lowest part.
  field.readRun(column, height, height + units + UNITS, probe);
  if (probe.fluid === field.water) field.readRun(column, probe.top, probe.top + units, probe);
  if (probe.fluid !== field.air) return 0;
  const [bottom, top] = [probe.bottom, Math.min(probe.top, probe.bottom + units)];
  field.tallies[field.air.index].escaped += top - bottom;
  field.create(column, bottom, top, field.water, isDriven);
  return top - bottom;
}

/** Puts water in the air at each opening: from a wall, as a jet that is longer the stronger it is. It goes on as any water does. */
export function floodAir(field: LiquidField, openings: readonly Opening[], isDriven: boolean): void {
  for (const opening of openings) {
    const { sea, layer, side } = opening;
    const start = side < SIDES ? sea.bottom : side === ABOVE ? sea.bottom - 1 : sea.top;
    const wanted = inflowThrough(field, opening, -Infinity);
    let [column, left] = [layer.column, wanted];
    while (side < SIDES && left > JET_LOAD) {
      // Opposite sides differ in their lowest bit.
      const next = field.neighbour(column, side ^ 1);
      const given = field.isRock(next, cellOf(start)) ? 0 : spray(field, column, start, JET_LOAD, isDriven);
      if (given === 0) break;
      [column, left] = [next, left - given];
    }
    left -= spray(field, column, start, left, isDriven);
    field.currents.addInflow(opening, wanted - left);
  }
}

/** The part of each layer that is under the waterline becomes sea. */
export function joinSea(field: LiquidField, layers: readonly Layer[], isDriven: boolean): void {
  // All of it goes, so there is no need to look for splits on the way.
  for (const layer of layers) field.bodies.detach(layer, true);
  for (const layer of layers) {
    const top = Math.min(layer.top, field.waterline);
    field.wake(layer.column, isDriven);
    if (layer.bottom < top) field.discard(layer, layer.bottom, top, SEA, 'escaped');
  }
}

/** The sea that is connected to a run of it, unless there is more than so many cubic metres or it reaches too far. */
export function enclosedSea(field: LiquidField, start: Run, most: number): Run[] | undefined {
  const pond: Run[] = [];
  let units = 0;
  const gapTo = ({ column: { x, z }, bottom }: Run) =>
    Math.max(Math.abs(x - start.column.x), Math.abs(z - start.column.z), Math.abs(bottom - start.bottom) / UNITS);
  // The furthest first, so that the open sea is known after one line through it.
  for (const run of flood(
    field,
    [start],
    ({ fluid }) => fluid === SEA,
    (run) => -gapTo(run),
  )) {
    if (run.fluid !== SEA) continue;
    if ((units += run.top - run.bottom) > most * UNITS || gapTo(run) > LONGEST_POND) return undefined;
    pond.push(run);
  }
  return pond;
}

/**
 * The same, if it is small and mostly dug. A lake that nature made below sea level is the sea, whatever its size.
 * `justOpened` is the units of it that an edit has only now dug, which do not count.
 */
export function dugPond(field: LiquidField, start: Run, justOpened = 0): Run[] | undefined {
  const pond = enclosedSea(field, start, LARGEST_POND + justOpened / UNITS);
  if (!pond) return undefined;
  const middles = pond.flatMap(({ column, bottom, top }) => [column.x, cellOf((bottom + top) / 2), column.z]);
  const unedited = field.rock.sampleUnedited(Int32Array.from(middles));
  const dug = pond.reduce((sum, { bottom, top }, n) => sum + (unedited[n] >= 0 ? top - bottom : bottom - top), 0);
  return dug > justOpened ? pond : undefined;
}

export function turnToWater(field: LiquidField, pond: readonly Run[], isDriven: boolean): void {
  for (const { column, bottom, top } of pond) {
    for (const run of field.runsIn(column, bottom, top))
      if (run.fluid === SEA) field.create(column, run.bottom, run.top, field.water, isDriven);
  }
}

/** Checks one of some openings, another at each step, for whether its sea is only a pond. */
export const pondBehind = (field: LiquidField, openings: readonly Opening[]): Run[] | undefined =>
  dugPond(field, openings[(scramble(field.step) >>> 0) % openings.length].sea);
