import { withRoom } from '../state/with-room.js';
import { byPlace, type Layer } from './column.js';

/** A binary heap of layers, least height first, and then least rank. A layer may be in it more than once. */
export class LayerHeap {
  layers: Layer[] = [];
  private heights: Float64Array = new Float64Array(0);
  private ranks: Float64Array = new Float64Array(0);

  /** These two are of `layers[0]`. */
  get height(): number {
    return this.heights[0];
  }

  get rank(): number {
    return this.ranks[0];
  }

  private isBefore(height: number, rank: number, layer: Layer, at: number): boolean {
    return (height - this.heights[at] || rank - this.ranks[at] || byPlace(layer, this.layers[at])) < 0;
  }

  private set(at: number, height: number, rank: number, layer: Layer): void {
    this.heights[at] = height;
    this.ranks[at] = rank;
    this.layers[at] = layer;
  }

  private move(to: number, from: number): number {
    this.set(to, this.heights[from], this.ranks[from], this.layers[from]);
    return from;
  }

  push(height: number, rank: number, layer: Layer): void {
    let at = this.layers.push(layer) - 1;
    if (at === this.heights.length) {
      this.heights = withRoom(this.heights, at + 1);
      this.ranks = withRoom(this.ranks, at + 1);
    }
    while (at > 0 && this.isBefore(height, rank, layer, (at - 1) >> 1)) at = this.move(at, (at - 1) >> 1);
    this.set(at, height, rank, layer);
  }

  pop(): void {
    const last = this.layers.pop()!;
    const { length } = this.layers;
    if (length > 0) this.sink(0, this.heights[length], this.ranks[length], last);
  }

  private sink(at: number, height: number, rank: number, layer: Layer): void {
    const { layers, heights, ranks } = this;
    for (let child = 2 * at + 1; child < layers.length; child = 2 * at + 1) {
      if (child + 1 < layers.length && this.isBefore(heights[child + 1], ranks[child + 1], layers[child + 1], child))
        child++;
      if (this.isBefore(height, rank, layer, child)) break;
      at = this.move(at, child);
    }
    this.set(at, height, rank, layer);
  }

  /** Keeps only the first entry of each layer that passes a test. It marks them with `firstStamp` plus their index. */
  compact(firstStamp: number, keeps: (layer: Layer) => boolean): void {
    const { layers, heights, ranks } = this;
    let kept = 0;
    for (let at = 0; at < layers.length; at++) {
      const layer = layers[at];
      if (layer.stamp >= firstStamp) {
        if (this.isBefore(heights[at], ranks[at], layer, layer.stamp - firstStamp))
          this.move(layer.stamp - firstStamp, at);
      } else if (keeps(layer)) {
        layer.stamp = firstStamp + kept;
        this.move(kept++, at);
      }
    }
    layers.length = kept;
    for (let at = (kept >> 1) - 1; at >= 0; at--) this.sink(at, heights[at], ranks[at], layers[at]);
  }
}
