import { smoothstep } from '../../math/vector.js';
import { coordinate } from '../../validation/fields.js';
import { constantField, type Field } from '../field.js';
import { float, wgslOf } from '../shader.js';
import { defineFieldNode } from './define-node.js';
import { times } from './operators.js';

/** 0 where the input is at `start`, 1 where it is at `end`, and a smooth step between. */
function ramp(input: Field, start: number, end: number): Field {
  const [low, high] = [Math.min(start, end), Math.max(start, end)];
  const share = (value: number) => (start === end ? Number(value >= end) : smoothstep((value - start) / (end - start)));
  return {
    cost: input.cost,
    wgsl: wgslOf([input], ([value]) =>
      start === end
        ? `step(${float(end)}, ${value})`
        : `smoothstep(0.0, 1.0, (${value} - ${float(start)}) / ${float(end - start)})`,
    ),
    over(region) {
      const patch = input.over(region);
      const ends = [share(patch.min), share(patch.max)];
      if (ends[0] === ends[1]) return constantField(ends[0]).over(region);
      return {
        min: Math.min(...ends),
        max: Math.max(...ends),
        isExact: true,
        sample(batch, wanted, out) {
          const { count, points } = wanted;
          const { narrowed } = batch.borrow();
          narrowed.count = 0;
          if (!patch.isExact) for (let n = 0; n < count; n++) narrowed.add(points[n], low, high);
          patch.sample(batch, patch.isExact ? wanted : narrowed, out);
          batch.giveBack();
          for (let n = 0; n < count; n++) out[points[n]] = share(out[points[n]]);
        },
      };
    },
  };
}

function mix(share: Field, from: Field, to: Field): Field {
  return {
    cost: share.cost + from.cost + to.cost,
    wgsl: wgslOf([share, from, to], ([t, a, b], shader) =>
      shader.define(
        `let known = unknowns; let t = ${t}; if (unknowns > known) { return 0.0; } var v = 0.0; if (t < 1.0) { v = (1.0 - t) * ${a}; } if (t > 0.0) { v += t * ${b}; } return v;`,
      ),
    ),
    over(region) {
      const selector = share.over(region);
      if (selector.max === 0) return from.over(region);
      if (selector.min === 1) return to.over(region);
      const a = from.over(region);
      const b = to.over(region);
      return {
        min: Math.min(a.min, b.min),
        max: Math.max(a.max, b.max),
        sample(batch, wanted, out) {
          const { count, points, low, high } = wanted;
          if (count === 0) return;
          const { narrowed, values: shares } = batch.borrow();
          selector.sample(batch, wanted, shares);
          narrowed.count = 0;
          for (let n = 0; n < count; n++) {
            const i = points[n];
            const t = shares[i];
            if (t < 1) narrowed.add(i, (low[i] - times(t, b.max)) / (1 - t), (high[i] - times(t, b.min)) / (1 - t));
          }
          a.sample(batch, narrowed, out);
          narrowed.count = 0;
          for (let n = 0; n < count; n++) {
            const i = points[n];
            const t = shares[i];
            out[i] = times(1 - t, out[i]);
            if (t > 0 && Number.isFinite(out[i])) narrowed.add(i, (low[i] - out[i]) / t, (high[i] - out[i]) / t);
          }
          const second = batch.borrow().values;
          b.sample(batch, narrowed, second);
          for (let n = 0; n < narrowed.count; n++) {
            const i = narrowed.points[n];
            out[i] += shares[i] * second[i];
          }
          batch.giveBack();
          batch.giveBack();
        },
      };
    },
  };
}

/** Passes from one terrain to another as `by` goes from `start` to `end`: a plane for depth, flat noise for regions. */
export const blend = defineFieldNode({
  name: 'blend',
  parameters: (node) => ({ by: node, start: coordinate, end: coordinate, from: node, to: node }),
  compile: ({ by, start, end, from, to }, { compile }) =>
    mix(ramp(compile(by), start, end), compile(from), compile(to)),
});
