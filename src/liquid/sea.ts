// Where the sea meets a dry place that is open to the sky. What comes in is `water`, which can be dammed and pumped, and
// is the sea again once it stands level with it.
import { GRAVITY } from '../math/gravity.js';
import { scramble } from '../math/random.js';
import { byPlace } from './by-place.js';
import { ABOVE, BELOW, blankRun, cellOf, SIDES, type Column, type Layer, type Run, type Boundary } from './column.js';
import { isAtRest, type Contacts } from './contacts.js';
import type { LiquidField } from './field.js';
import { flood } from './flood.js';
import { DROP_GAP, SEA, STEPS_PER_SECOND, UNITS } from './kinds.js';
import { PlacePicker } from './place-picker.js';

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
export function spray(field: LiquidField, column: Column, height: number, units: number, isDriven: boolean): number {
  // An earlier opening may have filled the lowest part.
  field.readRun(column, height, height + units + UNITS, probe);
  if (probe.fluid === field.water) field.readRun(column, probe.top, probe.top + units, probe);
  if (probe.fluid !== field.air) return 0;
  const [bottom, top] = [probe.bottom, Math.min(probe.top, probe.bottom + units)];
  field.tallies[field.air.index].escaped += top - bottom;
  field.create(column, bottom, top, field.water, isDriven);
  return top - bottom;
}

/** A jet from a wall is longer the stronger it is. Gives the units that found room. */
function sprayFromWall(field: LiquidField, { sea, layer, side }: Opening, units: number, isDriven: boolean): number {
  let [column, left] = [layer.column, units];
  while (left > JET_LOAD) {
    // Opposite sides differ in their lowest bit.
    const next = field.neighbour(column, side ^ 1);
    const given = field.isRock(next, cellOf(sea.bottom)) ? 0 : spray(field, column, sea.bottom, JET_LOAD, isDriven);
    if (given === 0) break;
    [column, left] = [next, left - given];
  }
  return units - left + spray(field, column, sea.bottom, left, isDriven);
}

/** A jet from a roof may be faster than water falls, so what its drops cannot carry lands at once. */
function sprayFromRoof(field: LiquidField, { sea, layer }: Opening, units: number, isDriven: boolean): number {
  const { column } = layer;
  const drop = Math.min(units, JET_LOAD);
  const start = sea.bottom - DROP_GAP - drop;
  const given = start > layer.bottom ? spray(field, column, start, drop, isDriven) : 0;
  let lowest = column.layerUnder(sea.bottom)!;
  for (let at = lowest; at.below?.top === at.bottom; at = at.below) {
    if (at.below.fluid === field.air) lowest = at.below;
    else if (isAtRest(field, at.below)) break;
  }
  return given + spray(field, column, lowest.bottom, units - given, isDriven);
}

/** Sea that hangs into the air falls off, or its sides would count as openings. Gives whether it did. */
function trimHangingSea(
  field: LiquidField,
  { sea: { column, bottom, top }, side }: Opening,
  isDriven: boolean,
): boolean {
  if (side >= SIDES || field.fluidAt(column, bottom - 1) !== field.air) return false;
  for (const run of field.runsIn(column, bottom, top))
    if (run.fluid === SEA) field.create(column, run.bottom, run.top, field.air, isDriven);
  return true;
}

/** Puts water in the air at each opening. It goes on as any water does. */
export function floodAir(field: LiquidField, openings: readonly Opening[], isDriven: boolean): void {
  for (const opening of openings.filter((each) => !trimHangingSea(field, each, isDriven))) {
    const { sea, layer, side } = opening;
    if (field.fluidAt(sea.column, sea.bottom) !== SEA) continue;
    const units = inflowThrough(field, opening, -Infinity);
    const given =
      side === BELOW
        ? spray(field, layer.column, sea.top, units, isDriven)
        : (side === ABOVE ? sprayFromRoof : sprayFromWall)(field, opening, units, isDriven);
    field.currents.addInflow(opening, given);
  }
}

/** The layers of trapped air that hold up the sea in the awake columns. */
export function trappedUnderSea(field: LiquidField): Layer[] {
  const found = [];
  for (const { lowest } of field.awake) {
    for (let layer = lowest; layer; layer = layer.above) {
      if (layer.fluid !== field.air || !layer.body?.isLive || layer.body.vents > 0) continue;
      if (field.fluidBeyond(layer, ABOVE) === SEA) found.push(layer);
    }
  }
  return found;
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
