import { byPlace, type Placed } from './by-place.js';

/** What a heap needs of a layer. */
export interface Member extends Placed {
  readonly body: object | undefined;
  stamp: number;
}

/** Children to a parent. Four make it shallow, and their keys share a line of the processor's cache. */
const ARITY = 4;

/** A heap of layers, least height first, and then least rank. A layer may be in it more than once. */
export class LayerHeap<Layer extends Member> {
  readonly layers: Layer[] = [];
  /** A height and a rank for each. A stream makes many tiny heaps, and a typed array is slow to make. */
  private readonly keys: number[] = [];

  /** These two are of `layers[0]`. */
  get height(): number {
    return this.keys[0];
  }

  get rank(): number {
    return this.keys[1];
  }

  private isBefore(height: number, rank: number, layer: Layer, at: number): boolean {
    const { keys } = this;
    if (height !== keys[2 * at]) return height < keys[2 * at];
    return rank !== keys[2 * at + 1] ? rank < keys[2 * at + 1] : byPlace(layer, this.layers[at]) < 0;
  }

  private isEntryBefore(first: number, second: number): boolean {
    return this.isBefore(this.keys[2 * first], this.keys[2 * first + 1], this.layers[first], second);
  }

  private set(at: number, height: number, rank: number, layer: Layer): void {
    this.keys[2 * at] = height;
    this.keys[2 * at + 1] = rank;
    this.layers[at] = layer;
  }

  private move(to: number, from: number): number {
    this.set(to, this.keys[2 * from], this.keys[2 * from + 1], this.layers[from]);
    return from;
  }

  push(height: number, rank: number, layer: Layer): void {
    let at = this.layers.push(layer) - 1;
    if (2 * at === this.keys.length) this.keys.push(height, rank);
    for (let parent = (at - 1) >> 2; at > 0 && this.isBefore(height, rank, layer, parent); parent = (at - 1) >> 2)
      at = this.move(at, parent);
    this.set(at, height, rank, layer);
  }

  pop(): void {
    const last = this.layers.pop()!;
    const { length } = this.layers;
    if (length > 0) this.sink(0, this.keys[2 * length], this.keys[2 * length + 1], last);
  }

  private sink(at: number, height: number, rank: number, layer: Layer): void {
    const { length } = this.layers;
    for (let first = ARITY * at + 1; first < length; first = ARITY * at + 1) {
      let best = first;
      for (let child = first + 1; child < first + ARITY && child < length; child++)
        if (this.isEntryBefore(child, best)) best = child;
      if (this.isBefore(height, rank, layer, best)) break;
      at = this.move(at, best);
    }
    this.set(at, height, rank, layer);
  }

  /** Keeps only the first entry of each of a body's layers. It marks them with `firstStamp` plus their index. */
  compact(firstStamp: number, body: object): void {
    const { layers, keys } = this;
    let kept = 0;
    for (let at = 0; at < layers.length; at++) {
      const layer = layers[at];
      if (layer.stamp >= firstStamp) {
        if (this.isEntryBefore(at, layer.stamp - firstStamp)) this.move(layer.stamp - firstStamp, at);
      } else if (layer.body === body) {
        layer.stamp = firstStamp + kept;
        this.move(kept++, at);
      }
    }
    layers.length = kept;
    for (let at = (kept - 2) >> 2; at >= 0; at--) this.sink(at, keys[2 * at], keys[2 * at + 1], layers[at]);
  }
}
