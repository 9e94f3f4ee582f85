// The horizontal half of a step. Where two bodies touch, the heavy one's highest units swap places with the light one's
// lowest, toward a common level. Each transfer swaps equal volumes and lowers the potential energy, so nothing is lost
// and everything comes to rest. No result depends on the order in which contacts were found.
import { scramble, scrambleCell } from '../math/random.js';
import { BodySearch, type BodyPair } from './bodies.js';
import type { LiquidField } from './field.js';
import { noteWaiting } from './freezing.js';
import { UNITS } from './kinds.js';
import { TransferSide } from './transfer-side.js';

/** The two sides of a transfer between bodies. One instance is reused, to keep its arrays. */
export class Transfer {
  readonly sources = new TransferSide(-1);
  readonly sinks = new TransferSide(1);
}

/** The lowest level at which the sinks below can take all that the sources above give; undefined if nothing can move. */
function findLevel({ sources, sinks }: Transfer): number | undefined {
  let low = Infinity;
  let high = -Infinity;
  for (let n = 0; n < sinks.count; n++)
    if (sinks.capacities[n] > 0 && sinks.thresholds[n] < low) low = sinks.thresholds[n];
  for (let n = 0; n < sources.count; n++)
    if (sources.capacities[n] > 0 && sources.thresholds[n] > high) high = sources.thresholds[n];
  if (!(high - low >= 2)) return undefined;

  // Raising the level by one adds a unit to each sink that spans it and takes one from each such source.
  const span = high - low;
  const slopeChanges = new Int32Array(span + 1);
  let surplus = sources.fillTo(low);
  for (const { way, count, thresholds, capacities } of [sources, sinks]) {
    for (let n = 0; n < count; n++) {
      const start = thresholds[n] - low - (way < 0 ? capacities[n] : 0);
      const end = start + capacities[n];
      slopeChanges[start < 0 ? 0 : start > span ? span : start]++;
      slopeChanges[end < 0 ? 0 : end > span ? span : end]--;
    }
  }
  let rise = 0;
  for (let slope = 0; surplus > 0; rise++) surplus -= slope += slopeChanges[rise];
  return low + rise;
}

/** Works out how much each place gives or takes. It changes no liquid. */
function planTransfer(field: LiquidField, { heavy, light, ...places }: BodyPair, transfer: Transfer): void {
  const { sources, sinks } = transfer;
  // A liquid advances at its own pace but can retreat quickly, so that a stream does not pile up where it lands.
  const flow = Math.min(heavy.flow, light.flow);
  sources.gather(field, places.sources, heavy, light, heavy.kind ? UNITS : flow);
  sinks.gather(field, places.sinks, light, heavy, heavy.kind ? flow : UNITS);
  const level = findLevel(transfer);
  if (level === undefined) return void (sources.count = sinks.count = 0);
  const given = sources.fillTo(level);
  const taken = sinks.fillTo(level - 1);
  if (given < taken) sources.topUp(level, taken - given, field.step);
  else sinks.topUp(level - 1, given - taken, field.step);
}

/** A pseudo-random priority that ignores search order and changes at each step, so that no pair is always first. */
function priorityOf({ sinks: { layers, heights }, heavy, light }: BodyPair, step: number): number {
  let sum = step + 64 * heavy.index + 4096 * light.index;
  for (let n = 0; n < layers.length; n++)
    sum = (sum + scrambleCell(layers[n].column.x, heights[n], layers[n].column.z)) | 0;
  return scramble(sum);
}

/** A pair with more contacts than this goes before smaller ones, so that its transfer is the one planned ahead. */
const LARGE_PAIR = 1024;

/** One step's levelling. Only `finish` writes, so the rest can run on earlier ticks while the search is current. */
export class Levelling {
  readonly search: BodySearch;
  private pairs: BodyPair[] | undefined;

  constructor(
    private readonly field: LiquidField,
    private readonly transfer: Transfer,
  ) {
    this.search = new BodySearch(field);
  }

  /** Completes the search, sorts the pairs, and plans the first one's transfer. */
  plan(): BodyPair[] {
    if (this.pairs) return this.pairs;
    const { field, search } = this;
    search.advance(Infinity);
    const sizeOf = ({ sinks }: BodyPair) => (sinks.layers.length > LARGE_PAIR ? sinks.layers.length : 0);
    const priority = (pair: BodyPair) => (search.pairs.length > 1 ? priorityOf(pair, field.step) : 0);
    const ranked = search.pairs.map((pair) => ({ pair, size: sizeOf(pair), priority: priority(pair) }));
    this.pairs = ranked.sort((a, b) => b.size - a.size || a.priority - b.priority).map(({ pair }) => pair);
    if (this.pairs.length > 0) planTransfer(field, this.pairs[0], this.transfer);
    return this.pairs;
  }

  finish(): void {
    const { field, transfer } = this;
    const pairs = this.plan();
    for (const column of this.search.frozen) noteWaiting(field, column);
    pairs.forEach((pair, n) => {
      if (n > 0) planTransfer(field, pair, transfer);
      transfer.sources.apply(field, pair.light, pair.isDriven);
      transfer.sinks.apply(field, pair.heavy, pair.isDriven);
    });
  }
}
