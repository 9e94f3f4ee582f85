// Finds connected bodies of resting liquid, and where each pair of bodies touch. The ambient counts as one body
// everywhere and is never searched. Falling and rising liquid belongs to no body, so a waterfall carries no pressure.
import { isAtRest, type Column, type Layer } from './column.js';
import type { LiquidField } from './field.js';
import { isFrozen } from './freezing.js';
import { isAmbient, SEA, type Fluid } from './kinds.js';

/** Places along a boundary: a layer and a height in it for each. */
export class Places {
  readonly layers: Layer[] = [];
  readonly heights: number[] = [];

  add(layer: Layer, height: number): void {
    this.layers.push(layer);
    this.heights.push(height);
  }
}

/** Two bodies that touch. */
export class Pair {
  /** Where the heavy one could give way, downward from each height. */
  readonly sources = new Places();
  /** Where the light one could, upward. */
  readonly sinks = new Places();

  constructor(
    readonly heavy: Fluid,
    readonly light: Fluid,
    readonly isDriven: boolean,
  ) {}

  /** One above the other, or side by side. */
  touch(heavy: Layer, light: Layer): void {
    this.sources.add(heavy, heavy.top < light.top ? heavy.top : light.top);
    this.sinks.add(light, heavy.bottom > light.bottom ? heavy.bottom : light.bottom);
  }
}

/** Layers searched between pauses. */
const BATCH = 256;

/** It changes nothing, and pauses often, so that it can be spread over ticks for as long as nothing else changes. */
export class BodySearch {
  readonly pairs: Pair[] = [];
  readonly frozen: Column[] = [];
  /** Layers so far. */
  searched = 0;
  private readonly work: Generator<void, void>;
  private readonly stamp: number;
  private bodies = 0;
  private isDriven = false;
  /** Layers of other liquids that the bodies so far touch, and those meetings as heavy, light, heavy, light... */
  private readonly touched: Layer[] = [];
  private readonly meetings: Layer[] = [];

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

  private takesPart(layer: Layer): boolean {
    return (layer.column.calm === layer || isAtRest(layer)) && !this.isBlocked(layer.column, layer.bottom);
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
        this.pairMeetings();
      }
    }
  }

  /**
   * A change in a column matters to the liquid in it and beside it. Lists as touched what has not been searched around
   * the next column that has any, and gives the place to go on from.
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
          if (layer.fluid.kind && layer.stamp !== this.stamp && this.takesPart(layer)) this.touched.push(layer);
        }
      }
    }
    return at;
  }

  private pairMeetings(): void {
    if (this.meetings.length === 0) return;
    const byBodies = new Map<number, Pair>();
    for (let n = 0; n < this.meetings.length; n += 2) {
      const heavy = this.meetings[n];
      const light = this.meetings[n + 1];
      const key = heavy.slot * this.bodies + light.slot;
      if (!byBodies.has(key)) byBodies.set(key, new Pair(heavy.fluid, light.fluid, this.isDriven));
      byBodies.get(key)!.touch(heavy, light);
    }
    for (const pair of byBodies.values()) this.pairs.push(pair);
    this.meetings.length = 0;
  }

  private *searchBody(seed: Layer, visited: number): Generator<void, void> {
    const { fluid } = seed;
    const isHeavy = fluid.density > this.field.ambientAt(seed.bottom).density;
    const withAmbient = isHeavy ? new Pair(fluid, SEA, this.isDriven) : new Pair(SEA, fluid, this.isDriven);
    const queue = [seed];
    seed.stamp = this.stamp;
    seed.slot = this.bodies++;
    for (let n = 0; n < queue.length; n++) {
      this.visit(queue[n], queue, withAmbient, visited);
      if (++this.searched % BATCH === 0) yield;
    }
    if (withAmbient.sinks.layers.length > 0) this.pairs.push(withAmbient);
  }

  private visit(layer: Layer, queue: Layer[], withAmbient: Pair, visited: number): void {
    const { field, stamp } = this;
    const { column, fluid, bottom, top } = layer;
    const isHeavy = withAmbient.heavy === fluid;
    const isCalm = column.calm === layer;
    const facing = isHeavy ? layer.above! : layer.below!;
    if (isCalm) column.stamp = visited;
    // Behind a calm layer is rock, or for what floats the sea's surface.
    if (!(fluid.floats && top === field.waterline) && (isHeavy || !isCalm)) this.meet(layer, layer.above!, withAmbient);
    if (!(fluid.floats && bottom === field.waterline) && !(isHeavy && isCalm))
      this.meet(layer, layer.below!, withAmbient);

    for (let side = 0; side < 4; side++) {
      const beside = field.neighbour(column, side);
      field.know(beside, bottom, top);
      const { calm } = beside;
      let other = calm !== undefined && calm.bottom <= bottom && calm.top > bottom ? calm : beside.layerAt(bottom);
      for (let hasJoined = false; ; other = other.above!) {
        if (other.fluid !== fluid) {
          // On a pool's surface this tells nothing that the two columns do not tell by themselves.
          const isSurfaceStep =
            hasJoined && isHeavy && other.fluid === facing.fluid && other.top >= top && !other.fluid.kind;
          if (!isSurfaceStep) this.meet(layer, other, withAmbient);
          hasJoined = false;
        } else if (other.stamp === stamp) {
          hasJoined = true;
        } else if ((hasJoined = this.takesPart(other))) {
          other.stamp = stamp;
          other.slot = layer.slot;
          queue.push(other);
        }
        if (other.top >= top) break;
      }
    }
  }

  private meet(layer: Layer, other: Layer, withAmbient: Pair): void {
    if (isAmbient(other.fluid)) {
      if (this.isBlocked(other.column, layer.bottom)) return;
      if (withAmbient.heavy === layer.fluid) withAmbient.touch(layer, other);
      else withAmbient.touch(other, layer);
    } else if (other.fluid.kind && other.fluid !== layer.fluid && this.takesPart(other)) {
      if (other.stamp !== this.stamp) this.touched.push(other);
      if (layer.fluid.density > other.fluid.density) this.meetings.push(layer, other);
    }
  }
}
