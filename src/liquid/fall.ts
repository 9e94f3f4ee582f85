// The vertical half of a step. Each column is dealt with by itself, so the order of columns does not matter.
import { cellOf, isAtRest, type Column, type Layer } from './column.js';
import type { LiquidField } from './field.js';
import { isFrozen, noteWaiting } from './freezing.js';
import { SEA, STEPS_PER_SECOND, UNITS, type Fluid } from './kinds.js';

/**
 * Liquid that has drifted this many metres disperses if nothing would stop it in the next LOOK_AHEAD metres. Otherwise
 * it would never come to rest in a sea with no surface or no bottom.
 */
const DRIFT_LIMIT = 96;
const LOOK_AHEAD = 1024;

const DOWN = -1;
const UP = 1;
type Way = typeof DOWN | typeof UP;

const next = (layer: Layer, way: Way) => (way === UP ? layer.above : layer.below);
const thickness = ({ bottom, top }: Layer): number => top - bottom;

function mustWait(field: LiquidField, { column, bottom }: Layer): boolean {
  if (column.isDriven || !isFrozen(field, column, bottom)) return false;
  noteWaiting(field, column);
  return true;
}

/** Of two layers in the wrong order, a liquid moves through the ambient, and the thinner liquid through the thicker. */
function movesThrough(layer: Layer, medium: Layer, way: Way): boolean {
  if (!(way * (medium.fluid.density - layer.fluid.density) > 0)) return false;
  if (!medium.fluid.kind) return true;
  return way === DOWN ? thickness(layer) <= thickness(medium) : thickness(layer) < thickness(medium);
}

function escape(field: LiquidField, { column, fluid }: Layer, bottom: number, top: number): Layer {
  field.tallies[fluid.index].escaped += top - bottom;
  return field.replace(column, bottom, top, SEA, column.isDriven);
}

function hasStopAhead(field: LiquidField, { column, bottom, fluid }: Layer, way: Way): boolean {
  if (fluid.floats && way * (field.waterline - bottom) > 0 && field.waterline < Infinity) return true;
  if (way === UP && field.waterline - bottom < LOOK_AHEAD * UNITS) return true;
  for (let metres = 1; metres <= LOOK_AHEAD; metres++) {
    if (field.rock.sample(column.x, cellOf(bottom) + way * metres, column.z) >= 0) return true;
  }
  return false;
}

/** Moves a whole layer up or down, and returns the layer that took its place. */
function shift(field: LiquidField, layer: Layer, way: Way): Layer {
  const { column, fluid, bottom, top, drift, chill } = layer;
  const medium = next(layer, way)!;
  const distance = Math.min(fluid.speed, thickness(medium));
  const checksDue = (travelled: number) => Math.floor((travelled / UNITS - DRIFT_LIMIT) / LOOK_AHEAD);
  if (checksDue(drift + distance) > checksDue(drift) && !hasStopAhead(field, layer, way))
    return escape(field, layer, bottom, top);

  const mediumFluid: Fluid = medium.fluid;
  const [from, to] = [bottom + way * distance, top + way * distance];
  field.replace(column, bottom, top, mediumFluid, column.isDriven);
  const moved = field.replace(column, from, to, fluid, column.isDriven);
  // What lands on its own kind has come to rest.
  moved.drift = thickness(moved) > to - from ? 0 : drift + distance;
  moved.chill = Math.max(moved.chill, chill);
  return column.layerAt(way === UP ? bottom : top - 1);
}

/** Moves the layers that go one way, the foremost first, so that a stream of drops keeps its gaps. */
function shiftAll(field: LiquidField, column: Column, way: Way): void {
  const back = -way as Way;
  for (let layer = way === UP ? column.highest : column.lowest; layer; layer = next(layer, back)) {
    if (!layer.fluid.kind || !movesThrough(layer, next(layer, way)!, way)) continue;
    if (!mustWait(field, layer)) layer = shift(field, layer, way);
  }
}

/** Removes any part of a layer that has reached the ambient that it joins. Returns the layer to continue from. */
function dissolve(field: LiquidField, layer: Layer): Layer {
  const { waterline } = field;
  const { bottom, top, above, below } = layer;
  const { joins } = layer.fluid.kind!;
  if (joins === 'sky' && top > waterline) return escape(field, layer, Math.max(bottom, waterline), top);
  const touchesSea = bottom < waterline && (above!.fluid === SEA || below!.fluid === SEA);
  return joins === 'sea' && touchesSea ? escape(field, layer, bottom, Math.min(top, waterline)) : layer;
}

/** Whether a fluid cools what it covers: it must not be hot, and be over half as dense as the sea. */
const isCoolant = ({ density, kind }: Fluid): boolean => density > SEA.density / 2 && !kind?.heat;

/** Updates a resting layer. Returns true if it is cooling, which keeps its column awake. */
function rest(field: LiquidField, layer: Layer): boolean {
  const { column, fluid, above } = layer;
  const isCooling = fluid.kind!.sets !== undefined && isCoolant(above!.fluid);
  if (layer.drift > 0 || isCooling) column.tile.revision++;
  layer.drift = 0;
  if (isCooling) {
    layer.chill++;
    field.wake(column, column.isDriven);
  }
  return isCooling;
}

export const hasSolidified = ({ fluid, chill }: Layer): boolean =>
  chill > (fluid.kind?.sets?.seconds ?? Infinity) * STEPS_PER_SECOND;

export function fall(field: LiquidField, columns: readonly Column[]): void {
  for (const column of columns) {
    if (column.restingLayer) continue;
    let isMixed = false;
    let liquids = 0;
    let restingLayer: Layer | undefined;
    for (let layer = column.lowest; layer; layer = layer.above) {
      if (!layer.fluid.kind) continue;
      liquids++;
      if (mustWait(field, layer)) continue;
      if (layer.fluid.kind.joins) layer = dissolve(field, layer);
      if (!layer.fluid.kind || !isAtRest(layer)) isMixed = true;
      else if (!rest(field, layer)) restingLayer = layer;
    }
    if (liquids === 1 && !isMixed) column.restingLayer = restingLayer;
    if (!isMixed) continue;
    shiftAll(field, column, DOWN);
    shiftAll(field, column, UP);
  }
}
