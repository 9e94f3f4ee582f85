import { overlaps } from '../../math/box.js';
import type { External, PointFunction } from '../expression.js';
import type { Operation } from './patch.js';

/** Once prepared for a box, it has the function for that box, if there is one. */
type Parameters = External & { readonly ready?: PointFunction };

/** JavaScript, called only at the points that are undecided. The GPU gives its input, and must be kept off the rest. */
export const external: Operation<Parameters> = {
  isCostly: true,
  isIrregular: true,
  usesHeight: ({ isFlat }) => !isFlat,
  prepare: (parameters, box) => ({ ...parameters, ready: parameters.within(box) }),
  choose: (_inputs, { ready }, box) => (!ready || ready.boxes?.every((each) => !overlaps(each, box)) ? 0 : undefined),
  bounds: ([input], { ready }) =>
    input ? { min: Math.min(input.min, ready!.min), max: Math.max(input.max, ready!.max) } : ready!,
  wgsl: ([input]) => input,
  evaluate(batch, { inputs: [input], parameters, min, max }, window, out) {
    const [{ heap, kernels, coordinates, count }, { from, to, low, high }] = [batch, window];
    const zero = batch.uniform(0);
    kernels.add(out, from, to, zero, input ? batch.evaluate(input, window, out) : batch.uniform(min));
    const list = batch.take();
    const length = kernels.listUndecided(list, from, to, low, high, zero, min, max);
    const offsets = heap.view(Int32Array, list, length).slice();
    batch.give(list);
    const [xs, ys, zs] = coordinates.map((address) => address >> 3);
    const yStride = batch.grid ? 0 : 1;
    const { at } = parameters.ready!;
    for (let n = 0; n < length; n++) {
      const point = offsets[n] >> 3;
      if (point === count) break;
      const { doubles } = heap;
      const value = at(
        doubles[xs + point],
        doubles[ys + yStride * point],
        doubles[zs + point],
        doubles[(out >> 3) + point],
      );
      // The function may have sampled another terrain, which can replace the heap's views.
      heap.doubles[(out >> 3) + point] = value;
    }
  },
};
