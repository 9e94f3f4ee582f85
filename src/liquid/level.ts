// The horizontal half of a step. Where two bodies touch, the heavy one's highest units trade places with the light
// one's lowest, as far as one level that both ends approach. Each trade is of equal volumes and lowers the energy, so
// nothing is lost and everything comes to rest. No result depends on the order in which places were found.
import { scramble, scrambleCell } from '../math/random.js';
import { findPairs, type Pair, type Places } from './bodies.js';
import type { Column } from './column.js';
import type { LiquidField } from './field.js';
import { isAmbient, UNITS, type Fluid } from './kinds.js';

/** Units left open between a new drop and the one before, so that a stream never closes up into a pipe. */
const DROP_GAP = 32;

/** The places on one side of a trade. Each can give up to `rooms[n]` units, from `heights[n]` in the direction `way`. */
class Openings {
  count = 0;
  columns: Column[] = [];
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
    const size = places.columns.length;
    if (this.heights.length < size) {
      [this.heights, this.thresholds] = [new Float64Array(2 * size), new Float64Array(2 * size)];
      [this.rooms, this.amounts] = [new Int32Array(2 * size), new Int32Array(2 * size)];
    }
    const { columns, heights, thresholds, rooms } = this;
    const stamp = field.newStamp();
    const leavesAmbient = isAmbient(leaving);
    this.count = 0;
    for (let n = 0; n < size; n++) {
      const height = places.heights[n];
      const layer = places.columns[n].layerAt(way > 0 ? height : height - 1);
      if (leavesAmbient ? !isAmbient(layer.fluid) : layer.fluid !== leaving) continue;
      if (layer.stamp !== stamp) {
        layer.stamp = stamp;
        layer.slot = this.count++;
      } else if (way * (height - heights[layer.slot]) >= 0) continue;

      const isAtEnd = height === (way > 0 ? layer.bottom : layer.top);
      const behind = way > 0 ? layer.below! : layer.above!;
      const ahead = way > 0 ? layer.above : layer.below;
      const isUnderDrop = entering.kind !== undefined && ahead?.fluid === entering;
      const room = (way > 0 ? layer.top - height : height - layer.bottom) - (isUnderDrop ? DROP_GAP : 0);
      columns[layer.slot] = layer.column;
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
    const { way, columns, thresholds, rooms, amounts } = this;
    const tied: number[] = [];
    const lots: number[] = [];
    const counts = new Int32Array(256);
    for (let n = 0; n < this.count; n++) {
      if (amounts[n] === rooms[n] || thresholds[n] + way * amounts[n] !== level) continue;
      const lot = scramble(columns[n].x * 0x1f351 + columns[n].z * 0x3c6ef + step) >>> 24;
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
    onLastLot.sort(
      (a, b) => columns[a].x - columns[b].x || columns[a].z - columns[b].z || this.heights[a] - this.heights[b],
    );
    for (const n of onLastLot.slice(0, extra)) amounts[n]++;
  }

  apply(field: LiquidField, entering: Fluid, isDriven: boolean): void {
    const { way, columns, heights, amounts } = this;
    for (let n = 0; n < this.count; n++) {
      if (amounts[n] === 0) continue;
      const bottom = way > 0 ? heights[n] : heights[n] - amounts[n];
      field.replace(columns[n], bottom, bottom + amounts[n], entering, isDriven);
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
function turnOf({ sinks: { columns, heights }, heavy, light }: Pair, step: number): number {
  let sum = step + 64 * heavy.index + 4096 * light.index;
  for (let n = 0; n < columns.length; n++) sum = (sum + scrambleCell(columns[n].x, heights[n], columns[n].z)) | 0;
  return scramble(sum);
}

export function level(field: LiquidField, columns: readonly Column[]): void {
  const pairs = findPairs(field, columns);
  const turns = pairs.map((pair) => ({ pair, turn: pairs.length > 1 ? turnOf(pair, field.step) : 0 }));
  for (const { pair } of turns.sort((a, b) => a.turn - b.turn)) trade(field, pair);
  // The scratch must not keep a disposed world alive.
  sources.columns.length = sinks.columns.length = 0;
}
