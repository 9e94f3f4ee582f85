// Finds connected bodies of resting liquid, and where each pair of bodies touch. The ambient counts as one body
// everywhere and is never searched. Falling and rising liquid belongs to no body, so a waterfall carries no pressure.
import { isAtRest, type Column, type Layer } from './column.js';
import type { LiquidField } from './field.js';
import { mustWait } from './freezing.js';
import { isAmbient, SEA, type Fluid } from './kinds.js';

/** Places along a boundary: a column and a height for each. */
export class Places {
  readonly columns: Column[] = [];
  readonly heights: number[] = [];

  add(column: Column, height: number): void {
    this.columns.push(column);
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
    this.sources.add(heavy.column, Math.min(heavy.top, light.top));
    this.sinks.add(light.column, Math.max(heavy.bottom, light.bottom));
  }
}

class BodySearch {
  readonly pairs: Pair[] = [];
  private readonly stamp: number;
  private bodies = 0;
  private isDriven = false;
  /** Layers of other liquids that the bodies so far touch, and those meetings as heavy, light, heavy, light... */
  private readonly touched: Layer[] = [];
  private readonly meetings: Layer[] = [];

  constructor(private readonly field: LiquidField) {
    this.stamp = field.newStamp();
  }

  private isBlocked(column: Column, height: number): boolean {
    return !this.isDriven && mustWait(this.field, column, height);
  }

  private takesPart(layer: Layer): boolean {
    return isAtRest(layer) && !this.isBlocked(layer.column, layer.bottom);
  }

  /** A change in a column matters to the liquid in it and beside it. */
  searchAround(columns: readonly Column[], isDriven: boolean): void {
    this.isDriven = isDriven;
    const visited = this.field.newStamp();
    for (const column of columns) {
      if (column.isDriven !== isDriven) continue;
      for (let side = -1; side < 4; side++) {
        const seed = side < 0 ? column : this.field.neighbour(column, side);
        if (seed.stamp === visited) continue;
        seed.stamp = visited;
        for (let layer = seed.lowest; layer; layer = layer.above) {
          if (layer.fluid.kind && layer.stamp !== this.stamp && this.takesPart(layer)) this.searchFrom(layer);
        }
      }
    }
  }

  /** Searches a body, every body that it touches, and so on. */
  private searchFrom(seed: Layer): void {
    for (let layer: Layer | undefined = seed; layer; layer = this.touched.pop()) {
      if (layer.stamp !== this.stamp) this.searchBody(layer);
    }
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

  private searchBody(seed: Layer): void {
    const { field, stamp } = this;
    const { fluid } = seed;
    const isHeavy = fluid.density > field.ambientAt(seed.bottom).density;
    const withAmbient = isHeavy ? new Pair(fluid, SEA, this.isDriven) : new Pair(SEA, fluid, this.isDriven);
    const body = this.bodies++;
    const queue = [seed];
    seed.stamp = stamp;
    seed.slot = body;
    for (let n = 0; n < queue.length; n++) {
      const layer = queue[n];
      const { column, bottom, top } = layer;
      if (!(fluid.floats && top === field.waterline)) this.meet(layer, layer.above!, withAmbient);
      if (!(fluid.floats && bottom === field.waterline)) this.meet(layer, layer.below!, withAmbient);
      const facing = isHeavy ? layer.above! : layer.below!;

      for (let side = 0; side < 4; side++) {
        const beside = field.neighbour(column, side);
        field.know(beside, bottom, top);
        let hasJoined = false;
        for (let other: Layer | undefined = beside.layerAt(bottom); other && other.bottom < top; other = other.above) {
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
            other.slot = body;
            queue.push(other);
          }
        }
      }
    }
    if (withAmbient.sinks.columns.length > 0) this.pairs.push(withAmbient);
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

export function findPairs(field: LiquidField, columns: readonly Column[]): Pair[] {
  const search = new BodySearch(field);
  search.searchAround(columns, true);
  search.searchAround(columns, false);
  return search.pairs;
}
