// The vertical half of a step. Each column is dealt with by itself, so the order of columns does not matter.
import { ABOVE, BELOW, blankRun, cellOf, thickness, unboxed, type Column, type Layer, type Run } from './column.js';
import { isAtRest } from './contacts.js';
import type { LiquidField } from './field.js';
import { isFrozen, noteWaiting } from './freezing.js';
import { SEA, SKY, STEPS_PER_SECOND, UNITS, type Fluid } from './kinds.js';

/**
 * Liquid that has drifted this many metres disperses if nothing would stop it in the next LOOK_AHEAD metres. Otherwise
 * it would never come to rest in a sea with no surface or no bottom. It looks again each CLOSE_LOOK metres.
 */
const DRIFT_LIMIT = 96;
const LOOK_AHEAD = 32_768;
/** Metres within which every cell is looked at. Beyond, rock is seen if it is a fiftieth as thick as it is far. */
const CLOSE_LOOK = 2048;

const DOWN = -1;
const UP = 1;
type Way = typeof DOWN | typeof UP;

function mustWait(field: LiquidField, { column, bottom }: Layer): boolean {
  if (column.isDriven || !isFrozen(field, column, bottom)) return false;
  noteWaiting(field, column);
  return true;
}

function hasStopAhead(field: LiquidField, { column, bottom }: Layer, way: Way): boolean {
  if (way === UP && field.waterline - bottom < LOOK_AHEAD * UNITS) return true;
  if (way === DOWN && bottom > field.waterline) return true;
  for (let metres = 1; metres <= LOOK_AHEAD; metres += metres < CLOSE_LOOK ? 1 : Math.floor(metres / 50)) {
    if (field.rock.sample(column.x, cellOf(bottom) + way * metres, column.z) >= 0) return true;
  }
  return false;
}

/** What takes the place of liquid that leaves into the sky: the sea if that is under it, and otherwise air. */
const successorOf = (field: LiquidField, layer: Layer): Fluid => (field.fluidBeyond(layer, BELOW) === SEA ? SEA : SKY);

const medium = blankRun();

/**
 * What a layer would pass in one step, if the two are in the wrong order. Of two liquids, the thinner moves through the
 * thicker. The result is valid until the next call.
 */
function runToPass(field: LiquidField, layer: Layer, way: Way): Run | undefined {
  const { column, fluid, bottom, top } = layer;
  if (thickness(layer) === 0) return undefined;
  if (!(way * (field.fluidBeyond(layer, way === UP ? ABOVE : BELOW).density - fluid.density) > 0)) return undefined;
  if (way === UP) field.readRun(column, top, top + fluid.speed, medium);
  else field.readRunDown(column, bottom, bottom - fluid.speed, medium);
  return medium.layer && thickness(layer) + (way === UP ? 1 : 0) > thickness(medium.layer) ? undefined : medium;
}

/** Moves a whole layer up or down, past a run of another fluid. */
function shift(field: LiquidField, layer: Layer, way: Way, run: Run): void {
  const { column, fluid, bottom, top, drift, chill } = layer;
  const { fluid: passed } = run;
  const distance = thickness(run);
  if (mustWait(field, layer)) return;

  const checksDue = (travelled: number) => Math.floor((travelled / UNITS - DRIFT_LIMIT) / CLOSE_LOOK);
  if (checksDue(drift + distance) > checksDue(drift) && !hasStopAhead(field, layer, way))
    return field.discard(layer, bottom, top, SEA, 'escaped');

  // Only the two ends change, so a layer that lands on its own kind only moves that one's face.
  const ends = Math.min(distance, top - bottom);
  const front = way === UP ? top + distance - ends : bottom - distance;
  const back = way === UP ? bottom : top - ends;
  const successor = passed === SKY && successorOf(field, layer);
  const moved = field.replace(column, front, front + ends, fluid, column.isDriven)!;
  if (successor) field.create(column, back, back + ends, successor, column.isDriven);
  else field.replace(column, back, back + ends, passed, column.isDriven);
  // What lands on its own kind has come to rest.
  moved.drift = thickness(moved) > top - bottom ? 0 : unboxed(drift + distance);
  moved.chill = Math.max(moved.chill, chill);
}

/** A layer that is at rest against the sea or the sky stays, even in the wrong order. */
function sortLayer(field: LiquidField, layer: Layer, way: Way): void {
  const run = runToPass(field, layer, way);
  if (run && (run.layer || !isAtRest(field, layer))) shift(field, layer, way, run);
}

/** Lifts air that has been holding up the sea. With sea under it, it then goes on by itself. */
export function letGo(field: LiquidField, layer: Layer): void {
  const run = runToPass(field, layer, UP);
  if (run) shift(field, layer, UP, run);
}

/** Removes any part of a layer that has reached the ambient that it joins. Liquid at rest in the sea is left to sea.ts. */
function dissolve(field: LiquidField, layer: Layer): void {
  const { waterline } = field;
  const { bottom, top, fluid, drift } = layer;
  const { joins } = fluid.kind!;
  if (joins === 'sky' && top > waterline) return field.discard(layer, Math.max(bottom, waterline), top, SEA, 'escaped');
  if (joins !== 'sea' || drift === 0 || bottom >= waterline) return;
  if (field.fluidBeyond(layer, ABOVE) === SEA || field.fluidBeyond(layer, BELOW) === SEA)
    field.discard(layer, bottom, Math.min(top, waterline), SEA, 'escaped');
}

/** Whether a fluid cools what it covers: it must not be hot, and be over half as dense as the sea. */
const isCoolant = ({ density, kind }: Fluid): boolean => density > SEA.density / 2 && !kind?.heat;

/** Cooling keeps a column awake. */
function rest(field: LiquidField, layer: Layer): void {
  const { column, fluid } = layer;
  const isCooling = fluid.kind!.sets !== undefined && isCoolant(field.fluidBeyond(layer, ABOVE));
  if (layer.drift === 0 && !isCooling) return;
  field.willChange(column);
  layer.drift = 0;
  if (!isCooling) return;
  layer.chill++;
  field.wake(column, column.isDriven);
}

export const hasSolidified = ({ fluid, chill }: Layer): boolean =>
  chill > (fluid.kind?.sets?.seconds ?? Infinity) * STEPS_PER_SECOND;

function fallIn(field: LiquidField, column: Column): void {
  let isMixed = false;
  for (let layer = column.lowest; layer; layer = layer.above) {
    if (layer.fluid.kind!.joins && (column.isDriven || !isFrozen(field, column, layer.bottom))) dissolve(field, layer);
    if (thickness(layer) === 0) continue;
    if (!isAtRest(field, layer)) isMixed = true;
    else if ((layer.drift === 0 && !layer.fluid.kind!.sets) || !mustWait(field, layer)) rest(field, layer);
  }
  if (!isMixed) return;
  // The foremost goes first, so that a stream of drops keeps its gaps.
  for (const layer of column.liquids()) sortLayer(field, layer, DOWN);
  for (const layer of column.liquids().reverse()) sortLayer(field, layer, UP);
}

export function fall(field: LiquidField): void {
  for (const column of field.awake) fallIn(field, column);
}
