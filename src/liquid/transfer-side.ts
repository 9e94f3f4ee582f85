import { scramble } from '../math/random.js';
import type { ContactPoints } from './bodies.js';
import { unboxed, type Layer } from './column.js';
import type { LiquidField } from './field.js';
import { isAmbient, type Fluid } from './kinds.js';

/** Units left open between a new drop and the one before, so that a stream never closes up into a pipe. */
const DROP_GAP = 32;

/** The layer now at a height, which is still the one that was found there unless the column has changed. */
function currentLayer(found: Layer, height: number): Layer {
  return found.isAttached && found.bottom <= height && height < found.top ? found : found.column.layerAt(height);
}

/** One side of a transfer. Place n can give up `capacities[n]` units, from `heights[n]` in the direction `way`. */
export class TransferSide {
  count = 0;
  layers: Layer[] = [];
  heights = new Float64Array(0);
  /** Each place's effective height. It is offset by the liquid's film where the liquid would wet new ground. */
  thresholds = new Float64Array(0);
  capacities = new Int32Array(0);
  amounts = new Int32Array(0);

  constructor(
    /** -1 for sources, 1 for sinks. */
    readonly way: number,
  ) {}

  /** Collects a place for each layer of `leaving` among the contacts. Earlier transfers may have changed some. */
  gather(field: LiquidField, places: ContactPoints, leaving: Fluid, entering: Fluid, rate: number): void {
    const { way } = this;
    const size = places.layers.length;
    if (this.heights.length < size) {
      [this.heights, this.thresholds] = [new Float64Array(2 * size), new Float64Array(2 * size)];
      [this.capacities, this.amounts] = [new Int32Array(2 * size), new Int32Array(2 * size)];
    }
    const { layers, heights, thresholds, capacities } = this;
    const stamp = field.newStamp();
    const leavesAmbient = isAmbient(leaving);
    this.count = 0;
    for (let n = 0; n < size; n++) {
      const height = places.heights[n];
      const layer = currentLayer(places.layers[n], way > 0 ? height : height - 1);
      if (leavesAmbient ? !isAmbient(layer.fluid) : layer.fluid !== leaving) continue;
      if (layer.stamp !== stamp) {
        layer.stamp = stamp;
        layer.slot = this.count++;
      } else if (way * (height - heights[layer.slot]) >= 0) continue;

      const isAtEnd = height === (way > 0 ? layer.bottom : layer.top);
      const behind = way > 0 ? layer.below! : layer.above!;
      let capacity = way > 0 ? layer.top - height : height - layer.bottom;
      if (capacity < rate + DROP_GAP && entering.kind && (way > 0 ? layer.above : layer.below)?.fluid === entering)
        capacity -= DROP_GAP;
      layers[layer.slot] = layer;
      heights[layer.slot] = height;
      thresholds[layer.slot] = height + (isAtEnd && behind.fluid === entering ? 0 : way * entering.film);
      capacities[layer.slot] = capacity < 0 ? 0 : capacity > rate ? rate : capacity;
    }
  }

  /** Sets each amount to the units on the near side of a level, and gives their sum. */
  fillTo(level: number): number {
    const { way, thresholds, capacities, amounts } = this;
    let total = 0;
    for (let n = 0; n < this.count; n++) {
      const reach = way * (level - thresholds[n]);
      total += amounts[n] = reach <= 0 ? 0 : reach > capacities[n] ? capacities[n] : reach;
    }
    return total;
  }

  /** Hands out a remainder: one unit each to `extra` of the places tied at the level, chosen pseudo-randomly. */
  topUp(level: number, extra: number, step: number): void {
    if (extra === 0) return;
    const { way, layers, thresholds, capacities, amounts } = this;
    const tied: number[] = [];
    const priorities: number[] = [];
    const counts = new Int32Array(256);
    for (let n = 0; n < this.count; n++) {
      if (amounts[n] === capacities[n] || thresholds[n] + way * amounts[n] !== level) continue;
      const { x, z } = layers[n].column;
      const priority = scramble((Math.imul(x, 0x1f351) + Math.imul(z, 0x3c6ef) + step) | 0) >>> 24;
      tied.push(n);
      priorities.push(priority);
      counts[priority]++;
    }
    let cutoff = 0;
    while (counts[cutoff] < extra) extra -= counts[cutoff++];
    const atCutoff: number[] = [];
    tied.forEach((n, at) => {
      if (priorities[at] < cutoff) amounts[n]++;
      else if (priorities[at] === cutoff) atCutoff.push(n);
    });
    const placeOf = (n: number) => layers[n].column;
    atCutoff.sort(
      (a, b) => placeOf(a).x - placeOf(b).x || placeOf(a).z - placeOf(b).z || this.heights[a] - this.heights[b],
    );
    for (const n of atCutoff.slice(0, extra)) amounts[n]++;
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
