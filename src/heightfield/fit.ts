import { runHeights } from './kernels.js';

/** Heights go through the heap this many at a time, so that the copy stays in the cache. */
const BLOCK = 1 << 13;

/** The least becomes exactly `low` and the greatest exactly `high`. */
export function fitToRange(heights: Float32Array, [low, high]: readonly [number, number]): void {
  runHeights((heap) => {
    const extremes = heap.put(Float32Array.of(Infinity, -Infinity));
    const block = heap.allocate(4 * BLOCK);
    const copyIn = (first: number) => {
      const part = heights.subarray(first, first + BLOCK);
      const copy = heap.view(Float32Array, block, part.length);
      copy.set(part);
      return copy;
    };
    for (let at = 0; at < heights.length; at += BLOCK) heap.kernels.widenExtremes(block, copyIn(at).length, extremes);
    const [least, most] = heap.view(Float32Array, extremes, 2);
    const factor = most > least ? (high - low) / (most - least) : 0;
    for (let at = 0; at < heights.length; at += BLOCK) {
      const copy = copyIn(at);
      heap.kernels.rescale(block, copy.length, least, most, low, high, factor);
      heights.set(copy, at);
    }
  });
}
