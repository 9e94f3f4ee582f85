// The horizontal half of a step. Where two bodies touch, the heavy one's highest units trade places with the light
// one's lowest, as far as one level that both ends approach. Each trade is of equal volumes and lowers the energy, so
// nothing is lost and everything comes to rest. No result depends on the order in which places were found.
import { scramble, scrambleCell } from '../math/random.js';
import type { BodySearch, Pair, Places } from './bodies.js';
import { unboxed, type Layer } from './column.js';
import type { LiquidField } from './field.js';
import { noteWaiting } from './freezing.js';
import { isAmbient, UNITS, type Fluid } from './kinds.js';

/** Units left open between a new drop and the one before, so that a stream never closes up into a pipe. */
const DROP_GAP = 32;

/** The layer now at a height, which is still the one that was found there unless the column has changed. */
function current(found: Layer, height: number): Layer {
  return found.isAttached && found.bottom <= height && height < found.top ? found : found.column.layerAt(height);
}

/** The places on one side of a trade. Each can give up to `rooms[n]` units, from `heights[n]` in the direction `way`. */
class Openings {
  count = 0;
  layers: Layer[] = [];
  heights = new Float64Array(0);
  /** The height that its first unit counts as having, which is less favourable where a liquid would wet new ground. */
  thresholds = new Float64Array(0);
  rooms = new Int32Array(0);
  amounts = new Int32Array(0);

  constructor(
    /** -1 for sources, 1 for sinks. */
    readonly way: number,
  ) {}

  /** One for each layer of `leaving` among the places. Earlier trades in this step may have changed some. */
  gather(field: LiquidField, places: Places, leaving: Fluid, entering: Fluid, rate: number): void {
    const { way } = this;
    const size = places.layers.length;
    if (this.heights.length < size) {
      [this.heights, this.thresholds] = [new Float64Array(2 * size), new Float64Array(2 * size)];
      [this.rooms, this.amounts] = [new Int32Array(2 * size), new Int32Array(2 * size)];
    }
    const { layers, heights, thresholds, rooms } = this;
    const stamp = field.newStamp();
    const leavesAmbient = isAmbient(leaving);
    this.count = 0;
    for (let n = 0; n < size; n++) {
      const height = places.heights[n];
      const layer = current(places.layers[n], way > 0 ? height : height - 1);
      if (leavesAmbient ? !isAmbient(layer.fluid) : layer.fluid !== leaving) continue;
      if (layer.stamp !== stamp) {
        layer.stamp = stamp;
        layer.slot = this.count++;
      } else if (way * (height - heights[layer.slot]) >= 0) continue;

      const isAtEnd = height === (way > 0 ? layer.bottom : layer.top);
      const behind = way > 0 ? layer.below! : layer.above!;
      let room = way > 0 ? layer.top - height : height - layer.bottom;
      if (room < rate + DROP_GAP && entering.kind && (way > 0 ? layer.above : layer.below)?.fluid === entering)
        room -= DROP_GAP;
      layers[layer.slot] = layer;
      heights[layer.slot] = height;
      thresholds[layer.slot] = height + (isAtEnd && behind.fluid === entering ? 0 : way * entering.film);
      rooms[layer.slot] = room < 0 ? 0 : room > rate ? rate : room;
    }
  }

  /** Sets each amount to the units on the near side of a level, and gives their sum. */
  fillTo(level: number): number {
    const { way, thresholds, rooms, amounts } = this;
    let total = 0;
    for (let n = 0; n < this.count; n++) {
      const reach = way * (level - thresholds[n]);
      total += amounts[n] = reach <= 0 ? 0 : reach > rooms[n] ? rooms[n] : reach;
    }
    return total;
  }

  /** Adds one unit each to `extra` of the places whose next unit is at the level, chosen by lot. */
  topUp(level: number, extra: number, step: number): void {
    if (extra === 0) return;
    const { way, layers, thresholds, rooms, amounts } = this;
    const tied: number[] = [];
    const lots: number[] = [];
    const counts = new Int32Array(256);
    for (let n = 0; n < this.count; n++) {
      if (amounts[n] === rooms[n] || thresholds[n] + way * amounts[n] !== level) continue;
      const { x, z } = layers[n].column;
      const lot = scramble((Math.imul(x, 0x1f351) + Math.imul(z, 0x3c6ef) + step) | 0) >>> 24;
      tied.push(n);
      lots.push(lot);
      counts[lot]++;
    }
    let lastLot = 0;
    while (counts[lastLot] < extra) extra -= counts[lastLot++];
    const onLastLot: number[] = [];
    tied.forEach((n, at) => {
      if (lots[at] < lastLot) amounts[n]++;
      else if (lots[at] === lastLot) onLastLot.push(n);
    });
    const placeOf = (n: number) => layers[n].column;
    onLastLot.sort(
      (a, b) => placeOf(a).x - placeOf(b).x || placeOf(a).z - placeOf(b).z || this.heights[a] - this.heights[b],
    );
    for (const n of onLastLot.slice(0, extra)) amounts[n]++;
  }

  apply(field: LiquidField, entering: Fluid, isDriven: boolean): void {
    const { way, layers, heights, amounts } = this;
    for (let n = 0; n < this.count; n++) {
      if (amounts[n] === 0) continue;
      const layer = layers[n];
      const bottom = unboxed(way > 0 ? heights[n] : heights[n] - amounts[n]);
      const top = bottom + amounts[n];
      const lower = way > 0 ? layer.below : layer;
      const arriving = entering.kind ? entering : field.ambientAt(bottom);
      const isShift =
        layer.isAttached &&
        (top < field.waterline || bottom > field.waterline) &&
        (way > 0
          ? bottom === layer.bottom && top < layer.top && lower?.fluid === arriving
          : top === layer.top && bottom > layer.bottom && layer.above?.fluid === arriving);
      if (isShift) field.moveTop(lower!, way > 0 ? top : bottom, isDriven);
      else field.replace(layer.column, bottom, top, entering, isDriven);
    }
  }
}

const sources = new Openings(-1);
const sinks = new Openings(1);

/** The lowest level at which the sinks below can take all that the sources above give; undefined if nothing can move. */
function findLevel(): number | undefined {
  let low = Infinity;
  let high = -Infinity;
  for (let n = 0; n < sinks.count; n++) if (sinks.rooms[n] > 0 && sinks.thresholds[n] < low) low = sinks.thresholds[n];
  for (let n = 0; n < sources.count; n++)
    if (sources.rooms[n] > 0 && sources.thresholds[n] > high) high = sources.thresholds[n];
  if (!(high - low >= 2)) return undefined;

  // Raising the level by one adds a unit to each sink that spans it and takes one from each such source.
  const span = high - low;
  const slopeChanges = new Int32Array(span + 1);
  let surplus = sources.fillTo(low);
  for (const { way, count, thresholds, rooms } of [sources, sinks]) {
    for (let n = 0; n < count; n++) {
      const start = thresholds[n] - low - (way < 0 ? rooms[n] : 0);
      const end = start + rooms[n];
      slopeChanges[start < 0 ? 0 : start > span ? span : start]++;
      slopeChanges[end < 0 ? 0 : end > span ? span : end]--;
    }
  }
  let rise = 0;
  for (let slope = 0; surplus > 0; rise++) surplus -= slope += slopeChanges[rise];
  return low + rise;
}

function trade(field: LiquidField, { heavy, light, isDriven, ...places }: Pair): void {
  // A liquid advances at its own pace but can retreat quickly, so that a stream does not pile up where it lands.
  const flow = Math.min(heavy.flow, light.flow);
  sources.gather(field, places.sources, heavy, light, heavy.kind ? UNITS : flow);
  sinks.gather(field, places.sinks, light, heavy, heavy.kind ? flow : UNITS);
  const level = findLevel();
  if (level === undefined) return;
  const given = sources.fillTo(level);
  const taken = sinks.fillTo(level - 1);
  if (given < taken) sources.topUp(level, taken - given, field.step);
  else sinks.topUp(level - 1, given - taken, field.step);
  sources.apply(field, light, isDriven);
  sinks.apply(field, heavy, isDriven);
}

/** The same for a pair however it was found, and different at each step, so that no pair always goes first. */
function turnOf({ sinks: { layers, heights }, heavy, light }: Pair, step: number): number {
  let sum = step + 64 * heavy.index + 4096 * light.index;
  for (let n = 0; n < layers.length; n++)
    sum = (sum + scrambleCell(layers[n].column.x, heights[n], layers[n].column.z)) | 0;
  return scramble(sum);
}

/** `search` must be current; what is left of it is done here. */
export function level(field: LiquidField, search: BodySearch): void {
  search.advance(Infinity);
  const { pairs, frozen } = search;
  for (const column of frozen) noteWaiting(field, column);
  const turns = pairs.map((pair) => ({ pair, turn: pairs.length > 1 ? turnOf(pair, field.step) : 0 }));
  for (const { pair } of turns.sort((a, b) => a.turn - b.turn)) trade(field, pair);
  // The scratch must not keep a disposed world alive.
  sources.layers.length = sinks.layers.length = 0;
}
