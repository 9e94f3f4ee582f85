import type { ReadonlyVec3 } from '../math/vector.js';
import { Bodies } from './bodies.js';
import { Checksum } from './checksum.js';
import { AWAKE, DRIVEN, EXPOSED, Layer, RESTACKED, unboxed, UNTIL_SLEEP, type Column } from './column.js';
import { Currents } from './currents.js';
import { LiquidGrid } from './grid.js';
import { SEA, SKY, type Fluid } from './kinds.js';
import { Passages } from './passages.js';
import type { SampleReader } from './working-tile.js';

/** Units of one liquid. `added` always equals the other three plus what is present. */
export interface Tally {
  /** Poured, or given by a pool, a vent, the sea or the sky. */
  added: number;
  /** Pumped away, dispersed, or joined to the sea or the sky. */
  escaped: number;
  /** Set into rock. */
  quenched: number;
  /** Displaced by rock, with nowhere to go. */
  buried: number;
}

export interface Rock extends SampleReader {
  /** The samples at some points, listed as x, y, z, as they were before any edit. */
  sampleUnedited(points: Int32Array): ArrayLike<number>;
}

/** All of a world's liquid, and what is awake in it. Every change to a column goes through here. */
export class LiquidField extends LiquidGrid {
  readonly tallies: Tally[];
  readonly currents = new Currents();
  readonly passages: Passages;
  readonly bodies = new Bodies(this);
  readonly checksum = new Checksum();
  awake: Column[] = [];
  /** Columns that would be awake but are too far from every focus, as [x, z]. */
  readonly waiting = new Map<string, readonly [number, number]>();
  /** The players' positions, rounded. Liquid that no pour or edit woke is simulated only near them. */
  foci: readonly ReadonlyVec3[] = [];

  constructor(
    override readonly rock: Rock,
    fluids: readonly Fluid[],
    seaLevel: number | undefined,
  ) {
    super(rock, fluids, seaLevel);
    this.passages = new Passages(rock);
    this.tallies = fluids.map(() => ({ added: 0, escaped: 0, quenched: 0, buried: 0 }));
  }

  wake(column: Column, isDriven: boolean): void {
    if (!(column.flags & AWAKE)) this.awake.push(column);
    column.flags = (column.flags & ~UNTIL_SLEEP) | 2 | AWAKE | (isDriven ? DRIVEN : 0);
  }

  /** Call it before changing anything that is saved of a column's layers. */
  willChange(column: Column): void {
    this.checksum.release(column);
    column.tile.revision++;
  }

  /** Wakes a column whose surroundings have changed. */
  disturb(column: Column, isDriven: boolean): void {
    this.wake(column, isDriven);
    this.bodies.markStale(column, RESTACKED | EXPOSED, -Infinity, Infinity);
  }

  /**
   * Overwrites a range of open cells, and wakes its column. SEA or SKY means whichever is at that height. Gives the layer
   * that holds the bottom of the range, for a liquid. The caller updates the tallies.
   */
  replace(column: Column, bottom: number, top: number, fluid: Fluid, isDriven: boolean): Layer | undefined {
    const { waterline } = this;
    if (fluid.floats && bottom < waterline && top > waterline) {
      this.replace(column, waterline, top, fluid, isDriven);
      top = waterline;
    }
    this.willChange(column);
    this.wake(column, isDriven);
    this.bodies.markStale(column, 0, bottom, top);
    this.erase(column, (bottom = unboxed(bottom)), (top = unboxed(top)));
    return fluid.kind && this.fill(column, bottom, top, fluid);
  }

  /** Takes liquid out of the world, and leaves `medium` in its place. */
  discard(
    { column, fluid }: Layer,
    bottom: number,
    top: number,
    medium: Fluid,
    as: Exclude<keyof Tally, 'added'>,
  ): void {
    this.tallies[fluid.index][as] += top - bottom;
    this.create(column, bottom, top, medium, column.isDriven);
  }

  /** Puts a fluid where nothing is to be counted, and counts it as added. SKY is `air` under the waterline. */
  create(column: Column, bottom: number, top: number, fluid: Fluid, isDriven: boolean): void {
    if (fluid === SKY || fluid === this.air) {
      const split = Math.max(bottom, Math.min(top, this.waterline));
      if (split < top) this.replace(column, split, top, SEA, isDriven);
      [top, fluid] = [split, this.air];
    }
    if (bottom === top) return;
    if (fluid.kind) this.tallies[fluid.index].added += top - bottom;
    this.replace(column, bottom, top, fluid, isDriven);
  }

  private erase(column: Column, bottom: number, top: number): void {
    const { bodies } = this;
    for (let layer = column.layerFrom(bottom); layer && layer.bottom < top; layer = layer.above) {
      if (layer.bottom >= bottom && layer.top <= top) {
        bodies.detach(layer);
        column.remove(layer);
      } else if (layer.bottom >= bottom) bodies.shrink(layer, top, layer.top);
      else if (layer.top <= top) bodies.shrink(layer, layer.bottom, bottom);
      else {
        const upper = new Layer(column, layer.fluid, top, layer.top);
        Object.assign(upper, { drift: layer.drift, chill: layer.chill, turn: layer.turn });
        bodies.shrink(layer, layer.bottom, bottom);
        bodies.markStale(column, RESTACKED, top, upper.top);
        return void column.insert(upper, layer);
      }
    }
  }

  /** What floats is kept apart at the waterline, since it is light under it and heavy over it. */
  private joins(layer: Layer | undefined, fluid: Fluid, boundary: number): layer is Layer {
    const touches = layer?.fluid === fluid && (layer.top === boundary || layer.bottom === boundary);
    return touches && !(fluid.floats && boundary === this.waterline);
  }

  private fill(column: Column, bottom: number, top: number, fluid: Fluid): Layer {
    const under = column.layerUnder(bottom);
    const over = under ? under.above : column.lowest;
    const lower = this.joins(under, fluid, bottom) ? under : undefined;
    const upper = this.joins(over, fluid, top) ? over : undefined;
    // The one that has a body goes on, so that a drop landing on a pool costs the pool nothing.
    const layer =
      (upper?.body && !lower?.body ? upper : lower) ??
      upper ??
      column.insert(new Layer(column, fluid, bottom, top), under);
    const absorbed = layer === lower ? upper : lower;
    if (lower) bottom = lower.bottom;
    if (upper) top = upper.top;
    if (!lower === !upper) this.bodies.markStale(column, RESTACKED, bottom, top);
    if (absorbed) {
      layer.drift = Math.max(layer.drift, absorbed.drift);
      layer.chill = Math.max(layer.chill, absorbed.chill);
      this.bodies.detach(absorbed, absorbed.body === layer.body);
      column.remove(absorbed);
    }
    layer.bottom = bottom;
    layer.top = top;
    layer.turn = this.step;
    return layer;
  }

  /** Packs away the tiles that have been idle for some steps, and forgets those that are empty. */
  packIdleTiles(idleSteps: number): void {
    this.bodies.forgetIdle(this.step - idleSteps);
    this.checksum.settle();
    for (const column of this.awake) column.tile.usedAt = this.step;
    for (const [key, tile] of this.tiles) {
      if (!tile.columns || this.step - tile.usedAt < idleSteps) continue;
      tile.usedAt = this.step;
      if (tile.columns.some((column) => column?.liquids().some(({ body }) => body?.isLive))) continue;
      if (tile.pack().length === 0) this.hasNewTileSet = this.tiles.delete(key);
      tile.columns = undefined;
      tile.forgetRock();
    }
  }
}
