// Finds connected bodies of resting liquid, and where each pair of bodies touch. The ambient (sea and sky) counts as
// one body and is never searched. Falling and rising liquid belongs to no body, so a waterfall carries no pressure.
import { isAtRest, type Column, type Layer } from './column.js';
import type { LiquidField } from './field.js';
import { isFrozen } from './freezing.js';
import { isAmbient, SEA, type Fluid } from './kinds.js';

/** Points on the boundary between two bodies, each a layer and a height in it. */
export class ContactPoints {
  readonly layers: Layer[] = [];
  readonly heights: number[] = [];

  add(layer: Layer, height: number): void {
    this.layers.push(layer);
    this.heights.push(height);
  }
}

/** Two bodies that touch. */
export class BodyPair {
  /** Where the heavy one could give up volume, downward from each height. */
  readonly sources = new ContactPoints();
  /** Where the light one could give up volume, upward from each height. */
  readonly sinks = new ContactPoints();

  constructor(
    readonly heavy: Fluid,
    readonly light: Fluid,
    readonly isDriven: boolean,
  ) {}

  /** Records two layers that touch, one above the other or side by side. */
  touch(heavy: Layer, light: Layer): void {
    this.sources.add(heavy, heavy.top < light.top ? heavy.top : light.top);
    this.sinks.add(light, heavy.bottom > light.bottom ? heavy.bottom : light.bottom);
  }
}

/** Layers searched between pauses. */
const BATCH = 256;

/** A flood fill over the awake liquid. It only reads, so it can be spread over ticks while the field is unchanged. */
export class BodySearch {
  readonly pairs: BodyPair[] = [];
  readonly frozen: Column[] = [];
  /** The number of layers searched so far. */
  searched = 0;
  private readonly work: Generator<void, void>;
  private readonly stamp: number;
  private bodies = 0;
  private isDriven = false;
  /** Layers that the bodies so far touch, still to be searched; and the touching layers as heavy, light, heavy... */
  private readonly touched: Layer[] = [];
  private readonly contacts: Layer[] = [];

  private readonly changes: number;

  constructor(private readonly field: LiquidField) {
    this.stamp = field.newStamp();
    this.changes = field.changes;
    this.work = this.searchAll();
  }

  get isCurrent(): boolean {
    return this.changes === this.field.changes;
  }

  /** Searches about this many more layers. */
  advance(layers: number): void {
    while (layers > 0 && !this.work.next().done) layers -= BATCH;
  }

  private isBlocked(column: Column, height: number): boolean {
    return !this.isDriven && isFrozen(this.field, column, height) && this.frozen.push(column) > 0;
  }

  private canJoinBody(layer: Layer): boolean {
    return (layer.column.restingLayer === layer || isAtRest(layer)) && !this.isBlocked(layer.column, layer.bottom);
  }

  private *searchAll(): Generator<void, void> {
    const columns = this.field.awake;
    for (const isDriven of [true, false]) {
      this.isDriven = isDriven;
      const visited = this.field.newStamp();
      for (
        let at = this.findSeeds(columns, 0, visited);
        this.touched.length > 0;
        at = this.findSeeds(columns, at, visited)
      ) {
        // A body, every body that it touches, and so on.
        for (let seed = this.touched.pop(); seed; seed = this.touched.pop()) {
          if (seed.stamp !== this.stamp) yield* this.searchBody(seed, visited);
        }
        this.pairContacts();
      }
    }
  }

  /**
   * Finds the next awake column with unsearched liquid in or beside it, and adds that liquid to `touched`. Returns the
   * index to continue from.
   */
  private findSeeds(columns: readonly Column[], at: number, visited: number): number {
    for (; at < columns.length && this.touched.length === 0; at++) {
      const column = columns[at];
      if (column.isDriven !== this.isDriven) continue;
      for (let side = -1; side < 4; side++) {
        const seed = side < 0 ? column : this.field.neighbour(column, side);
        if (seed.stamp === visited) continue;
        seed.stamp = visited;
        for (let layer = seed.lowest; layer; layer = layer.above) {
          if (layer.fluid.kind && layer.stamp !== this.stamp && this.canJoinBody(layer)) this.touched.push(layer);
        }
      }
    }
    return at;
  }

  private pairContacts(): void {
    if (this.contacts.length === 0) return;
    const byBodies = new Map<number, BodyPair>();
    for (let n = 0; n < this.contacts.length; n += 2) {
      const heavy = this.contacts[n];
      const light = this.contacts[n + 1];
      const key = heavy.slot * this.bodies + light.slot;
      if (!byBodies.has(key)) byBodies.set(key, new BodyPair(heavy.fluid, light.fluid, this.isDriven));
      byBodies.get(key)!.touch(heavy, light);
    }
    for (const pair of byBodies.values()) this.pairs.push(pair);
    this.contacts.length = 0;
  }

  private *searchBody(seed: Layer, visited: number): Generator<void, void> {
    const { fluid } = seed;
    const isHeavy = fluid.density > this.field.ambientAt(seed.bottom).density;
    const withAmbient = isHeavy ? new BodyPair(fluid, SEA, this.isDriven) : new BodyPair(SEA, fluid, this.isDriven);
    const queue = [seed];
    seed.stamp = this.stamp;
    seed.slot = this.bodies++;
    for (let n = 0; n < queue.length; n++) {
      this.visit(queue[n], queue, withAmbient, visited);
      if (++this.searched % BATCH === 0) yield;
    }
    if (withAmbient.sinks.layers.length > 0) this.pairs.push(withAmbient);
  }

  private visit(layer: Layer, queue: Layer[], withAmbient: BodyPair, visited: number): void {
    const { field, stamp } = this;
    const { column, fluid, bottom, top } = layer;
    const isHeavy = withAmbient.heavy === fluid;
    const isAlone = column.restingLayer === layer;
    const facing = isHeavy ? layer.above! : layer.below!;
    if (isAlone) column.stamp = visited;
    // A column's only layer rests against rock, or if it floats the sea's surface, so that side has no contact.
    if (!(fluid.floats && top === field.waterline) && (isHeavy || !isAlone))
      this.addContact(layer, layer.above!, withAmbient);
    if (!(fluid.floats && bottom === field.waterline) && !(isHeavy && isAlone))
      this.addContact(layer, layer.below!, withAmbient);

    for (let side = 0; side < 4; side++) {
      const beside = field.neighbour(column, side);
      field.requireRock(beside, bottom, top);
      const only = beside.restingLayer;
      let other = only !== undefined && only.bottom <= bottom && only.top > bottom ? only : beside.layerAt(bottom);
      for (let hasJoined = false; ; other = other.above!) {
        if (other.fluid !== fluid) {
          // Skips a step in a pool's surface: the contacts on top of the two columns already cover it.
          const isSurfaceStep =
            hasJoined && isHeavy && other.fluid === facing.fluid && other.top >= top && !other.fluid.kind;
          if (!isSurfaceStep) this.addContact(layer, other, withAmbient);
          hasJoined = false;
        } else if (other.stamp === stamp) {
          hasJoined = true;
        } else if ((hasJoined = this.canJoinBody(other))) {
          other.stamp = stamp;
          other.slot = layer.slot;
          queue.push(other);
        }
        if (other.top >= top) break;
      }
    }
  }

  private addContact(layer: Layer, other: Layer, withAmbient: BodyPair): void {
    if (isAmbient(other.fluid)) {
      if (this.isBlocked(other.column, layer.bottom)) return;
      if (withAmbient.heavy === layer.fluid) withAmbient.touch(layer, other);
      else withAmbient.touch(other, layer);
    } else if (other.fluid.kind && other.fluid !== layer.fluid && this.canJoinBody(other)) {
      if (other.stamp !== this.stamp) this.touched.push(other);
      if (layer.fluid.density > other.fluid.density) this.contacts.push(layer, other);
    }
  }
}
