// The horizontal half of a step. Where two bodies touch, the heavy one's highest units trade places with the light
// one's lowest, as far as one level that both ends approach. Each trade is of equal volumes and lowers the energy, so
// nothing is lost and everything comes to rest. No result depends on the order in which places were found.
import { scramble, scrambleCell } from '../math/random.js';
import { BodySearch, type Pair } from './bodies.js';
import type { LiquidField } from './field.js';
import { noteWaiting } from './freezing.js';
import { UNITS } from './kinds.js';
import { Openings } from './openings.js';

/** The two sides of one trade. They are reused, for their arrays. */
export class Sides {
  readonly sources = new Openings(-1);
  readonly sinks = new Openings(1);
}

/** The lowest level at which the sinks below can take all that the sources above give; undefined if nothing can move. */
function findLevel({ sources, sinks }: Sides): number | undefined {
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

/** Works out how much each place gives or takes. It changes no liquid. */
function planTrade(field: LiquidField, { heavy, light, ...places }: Pair, sides: Sides): void {
  const { sources, sinks } = sides;
  // A liquid advances at its own pace but can retreat quickly, so that a stream does not pile up where it lands.
  const flow = Math.min(heavy.flow, light.flow);
  sources.gather(field, places.sources, heavy, light, heavy.kind ? UNITS : flow);
  sinks.gather(field, places.sinks, light, heavy, heavy.kind ? flow : UNITS);
  const level = findLevel(sides);
  if (level === undefined) return void (sources.count = sinks.count = 0);
  const given = sources.fillTo(level);
  const taken = sinks.fillTo(level - 1);
  if (given < taken) sources.topUp(level, taken - given, field.step);
  else sinks.topUp(level - 1, given - taken, field.step);
}

/** The same for a pair however it was found, and different at each step, so that no pair always goes first. */
function turnOf({ sinks: { layers, heights }, heavy, light }: Pair, step: number): number {
  let sum = step + 64 * heavy.index + 4096 * light.index;
  for (let n = 0; n < layers.length; n++)
    sum = (sum + scrambleCell(layers[n].column.x, heights[n], layers[n].column.z)) | 0;
  return scramble(sum);
}

/** A pair with more places than this goes before smaller ones, so that its trade is the one planned ahead. */
const LARGE_PAIR = 1024;

/** One levelling. All but `finish` only look, so they can run on earlier ticks for as long as the search is current. */
export class Levelling {
  readonly search: BodySearch;
  private pairs: Pair[] | undefined;

  constructor(
    private readonly field: LiquidField,
    private readonly sides: Sides,
  ) {
    this.search = new BodySearch(field);
  }

  /** Ends the search, puts the pairs in order, and plans the first one's trade. */
  plan(): Pair[] {
    if (this.pairs) return this.pairs;
    const { field, search } = this;
    search.advance(Infinity);
    const sizeOf = ({ sinks }: Pair) => (sinks.layers.length > LARGE_PAIR ? sinks.layers.length : 0);
    const turns = search.pairs.map((pair) => ({ pair, turn: search.pairs.length > 1 ? turnOf(pair, field.step) : 0 }));
    this.pairs = turns.sort((a, b) => sizeOf(b.pair) - sizeOf(a.pair) || a.turn - b.turn).map(({ pair }) => pair);
    if (this.pairs.length > 0) planTrade(field, this.pairs[0], this.sides);
    return this.pairs;
  }

  finish(): void {
    const { field, sides } = this;
    const pairs = this.plan();
    for (const column of this.search.frozen) noteWaiting(field, column);
    pairs.forEach((pair, n) => {
      if (n > 0) planTrade(field, pair, sides);
      sides.sources.apply(field, pair.light, pair.isDriven);
      sides.sinks.apply(field, pair.heavy, pair.isDriven);
    });
  }
}
