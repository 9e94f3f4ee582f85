// The operations of arithmetic. Each has an interval rule, a kernel and a WGSL form; those that terrain is mostly made of
// also narrow their inputs' windows by what they know so far.
import { sin } from '../../math/trigonometry.js';
import { smoothstep as smoothen } from '../../math/vector.js';
import { LARGEST, type OperationParameters } from '../expression.js';
import { fixedPlane, fixedRemainder, float, offsetAlong } from '../shader.js';
import type { Kernels } from '../simd.generated.js';
import type { Address, Batch, Interval, Node, Operation, Patch, Window } from './patch.js';

type Operations<Name extends keyof OperationParameters> = { [Each in Name]: Operation<OperationParameters[Each]> };

const between = (min: number, max: number): Interval => ({ min, max });
const spanning = (a: number, b: number, c: number, d: number) => between(Math.min(a, b, c, d), Math.max(a, b, c, d));
const sizesOf = ({ min, max }: Interval) => between(Math.max(min, -max, 0), Math.max(max, -min));
const hypot = (a: number, b: number): number => Math.sqrt(a * a + b * b);

function smoothMax(a: number, b: number, smooth: number): number {
  const overlap = smooth - Math.abs(a - b);
  return Math.max(a, b) + (overlap > 0 ? (overlap * overlap) / (4 * smooth) : 0);
}

/** Writes the ends of a window's points to `low` and `high`. */
type Narrowing = (low: Address, high: Address) => Partial<Window> | void;

/** Evaluates an input within the window that `narrow` works out, if the input heeds one at all. */
function within(batch: Batch, input: Patch, window: Window, out: Address, narrow: Narrowing): Address {
  if (input.isExact) return batch.evaluate(input, window, out);
  const [low, high] = [batch.take(), batch.take()];
  const values = batch.evaluate(input, { from: window.from, to: window.to, low, high, ...narrow(low, high) }, out);
  batch.give(high);
  batch.give(low);
  return values;
}

/** Evaluates an input exactly, wherever its operation's result is undecided. */
const exactly = (batch: Batch, { min, max }: Interval, input: Patch, window: Window, out: Address): Address =>
  within(batch, input, window, out, (low) => {
    batch.kernels.wherever(low, window.from, window.to, window.low, window.high, min, max);
    return { high: batch.uniform(Infinity) };
  });

/** Of two inputs that commute, one that needs no window goes first, so that it can narrow the other's. */
const inOrder = ([a, b]: readonly Patch[]) => (b.isExact && !a.isExact ? [b, a] : [a, b]);

/** An operation of one input, which it needs exactly. */
const unary = <Parameters = undefined>(
  kernel: keyof Kernels,
  bounds: (input: Interval, parameters: Parameters) => Interval,
  wgsl: (input: string, node: Node<Parameters>) => string,
): Operation<Parameters> => ({
  bounds: ([input], parameters) => bounds(input, parameters),
  wgsl: ([input], node) => wgsl(input, node),
  evaluate(batch, patch, window, out) {
    const run = batch.kernels[kernel] as Kernels['remainder'];
    run(out, window.from, window.to, exactly(batch, patch, patch.inputs[0], window, out), patch.parameters as number);
  },
});

const rising = (value: (input: number) => number) => (input: Interval) => between(value(input.min), value(input.max));

/** A value this many times `smooth` short of a window can still lift the other into it. */
const FILLET_REACH = 1.25;

const unused = () => {
  throw new Error('a leaf is never evaluated by its operation');
};

const constant: Operation<number> = {
  bounds: (_inputs, value) => between(value, value),
  evaluate: unused,
  wgsl: (_inputs, { parameters }) => float(parameters),
};

export const axis: Operation<number> = {
  bounds: (_inputs, along, { min, max }) => between(min[along], max[along]),
  evaluate: unused,
  wgsl: (_inputs, { parameters }) => `f32(p[${parameters}])`,
  usesHeight: (along) => along !== 0 && along !== 2,
};

const axisOf = ({ operation, parameters }: Node) => (operation === axis ? (parameters as number) : undefined);

export const ARITHMETIC: Operations<Exclude<keyof OperationParameters, 'noise' | 'external'>> = {
  constant,
  axis,

  add: {
    bounds: ([a, b]) => between(a.min + b.min, a.max + b.max),
    wgsl([a, b], { inputs: [first, second] }) {
      const along = axisOf(first);
      const offset = second.operation === constant ? (second.parameters as number) : Infinity;
      return along !== undefined && Math.abs(offset) < 1e9 ? offsetAlong(along, -offset) : `(${a} + ${b})`;
    },
    evaluate(batch, { inputs }, window, out) {
      const [{ kernels }, { from, to }, [a, b]] = [batch, window, inOrder(inputs)];
      const first = within(batch, a, window, out, (low, high) =>
        kernels.lessTerm(low, high, from, to, window.low, window.high, batch.uniform(1), b.min, b.max),
      );
      const scratch = batch.take();
      const second = within(batch, b, window, scratch, (low, high) =>
        kernels.lessTerm(low, high, from, to, window.low, window.high, first, 1, 1),
      );
      kernels.add(out, from, to, first, second);
      batch.give(scratch);
    },
  },

  multiply: {
    bounds: ([a, b]) => spanning(a.min * b.min, a.min * b.max, a.max * b.min, a.max * b.max),
    wgsl: ([a, b]) => `(${a} * ${b})`,
    evaluate(batch, patch, window, out) {
      const [{ kernels }, { from, to }, [a, b]] = [batch, window, inOrder(patch.inputs)];
      const first = exactly(batch, patch, a, window, out);
      const scratch = batch.take();
      const second = within(batch, b, window, scratch, (low, high) =>
        kernels.overFactor(low, high, from, to, window.low, window.high, first),
      );
      kernels.multiply(out, from, to, first, second);
      batch.give(scratch);
    },
  },

  divide: {
    bounds: ([a, b]) =>
      b.min > 0 || b.max < 0
        ? spanning(a.min / b.min, a.min / b.max, a.max / b.min, a.max / b.max)
        : between(-LARGEST, LARGEST),
    wgsl: ([a, b]) => `quotient(${a}, ${b})`,
    evaluate(batch, patch, window, out) {
      const first = exactly(batch, patch, patch.inputs[0], window, out);
      const scratch = batch.take();
      batch.kernels.divide(out, window.from, window.to, first, exactly(batch, patch, patch.inputs[1], window, scratch));
      batch.give(scratch);
    },
  },

  negate: {
    bounds: ([a]) => between(-a.max, -a.min),
    wgsl: ([a]) => `(-${a})`,
    evaluate(batch, { inputs: [a] }, window, out) {
      const [{ kernels }, { from, to }] = [batch, window];
      const values = within(batch, a, window, out, (low, high) => {
        kernels.negate(low, from, to, window.high);
        kernels.negate(high, from, to, window.low);
      });
      kernels.negate(out, from, to, values);
    },
  },

  hypotenuse: {
    bounds(inputs) {
      const [a, b] = inputs.map(sizesOf);
      return between(hypot(a.min, b.min), hypot(a.max, b.max));
    },
    wgsl: ([a, b]) => `length(vec2f(${a}, ${b}))`,
    evaluate(batch, { inputs }, window, out) {
      const [{ kernels }, { from, to, high }, [a, b]] = [batch, window, inOrder(inputs)];
      const beside = (other: Address) => (low: Address) => (kernels.besideSide(low, from, to, high, other), { high });
      const first = within(batch, a, window, out, beside(batch.uniform(0)));
      const scratch = batch.take();
      kernels.hypotenuse(out, from, to, first, within(batch, b, window, scratch, beside(first)));
      batch.give(scratch);
    },
  },

  extreme: {
    bounds: ([a, b], { sign, smooth }) =>
      between(
        sign * smoothMax(sign * a.min, sign * b.min, smooth),
        sign * smoothMax(sign * a.max, sign * b.max, smooth),
      ),
    choose([a, b], { sign, smooth }) {
      if (!b) return undefined;
      if (a.min - b.max >= smooth) return sign > 0 ? 0 : 1;
      return b.min - a.max >= smooth ? (sign > 0 ? 1 : 0) : undefined;
    },
    wgsl([a, b], { parameters: { sign, smooth } }) {
      if (smooth === 0) return `${sign > 0 ? 'max' : 'min'}(${a}, ${b})`;
      return sign > 0 ? `smoothMax(${a}, ${b}, ${float(smooth)})` : `(-smoothMax(-${a}, -${b}, ${float(smooth)}))`;
    },
    evaluate(batch, { inputs, parameters: { sign, smooth } }, window, out) {
      const [{ kernels }, { from, to }, [a, b]] = [batch, window, inOrder(inputs)];
      const [near, far] = sign > 0 ? [window.low, window.high] : [window.high, window.low];
      const beside = (rival: Address) => (low: Address) => {
        kernels.besideRival(low, from, to, near, far, rival, sign, smooth, FILLET_REACH * smooth);
        return sign > 0 ? { high: far } : { low: far, high: low };
      };
      const first = within(batch, a, window, out, beside(batch.uniform(-sign * Infinity)));
      const scratch = batch.take();
      kernels.extreme(out, from, to, first, within(batch, b, window, scratch, beside(first)), sign, smooth);
      batch.give(scratch);
    },
  },

  // Its first input is a share from 0 to 1.
  mix: {
    bounds([share, a, b]) {
      const at = (t: number, end: keyof Interval) => (1 - t) * a[end] + t * b[end];
      return spanning(at(share.min, 'min'), at(share.max, 'min'), at(share.min, 'max'), at(share.max, 'max'));
    },
    choose: ([share]) => (share.max === 0 ? 1 : share.min === 1 ? 2 : undefined),
    wgsl: ([t, a, b], _node, shader) =>
      shader.define(
        `let known = unknowns; let t = ${t}; if (unknowns > known) { return 0.0; } var v = 0.0; if (t < 1.0) { v = (1.0 - t) * ${a}; } if (t > 0.0) { v += t * ${b}; } return v;`,
      ),
    evaluate(batch, patch, window, out) {
      const [{ kernels }, { from, to }, [share, a, b]] = [batch, window, patch.inputs];
      const scratch = [batch.take(), batch.take(), batch.take()];
      const t = exactly(batch, patch, share, window, scratch[0]);
      const rest = scratch[1];
      kernels.negate(rest, from, to, t);
      kernels.add(rest, from, to, rest, batch.uniform(1));
      const first = within(batch, a, window, scratch[2], (low, high) => {
        kernels.lessTerm(low, high, from, to, window.low, window.high, t, b.min, b.max);
        kernels.overFactor(low, high, from, to, low, high, rest);
      });
      kernels.multiply(rest, from, to, rest, first);
      const second = within(batch, b, window, out, (low, high) => {
        kernels.lessTerm(low, high, from, to, window.low, window.high, rest, 1, 1);
        kernels.overFactor(low, high, from, to, low, high, t);
      });
      kernels.multiply(out, from, to, t, second);
      kernels.add(out, from, to, rest, out);
      for (const address of scratch) batch.give(address);
    },
  },

  plane: {
    bounds: ([formula]) => formula,
    choose: () => 0,
    wgsl: (_inputs, { parameters: { height, normal } }) => fixedPlane(height, normal),
    evaluate: unused,
  },

  absolute: unary('absolute', sizesOf, (a) => `abs(${a})`),
  square: unary(
    'squared',
    (a) => rising((size) => size * size)(sizesOf(a)),
    (a) => `squared(${a})`,
  ),
  squareRoot: unary(
    'squareRoot',
    rising((a) => Math.sqrt(Math.max(a, 0))),
    (a) => `sqrt(max(${a}, 0.0))`,
  ),
  step: unary(
    'step',
    rising((a) => Number(a >= 0)),
    (a) => `step(0.0, ${a})`,
  ),
  smoothstep: unary('smoothstep', rising(smoothen), (a) => `smoothstep(0.0, 1.0, ${a})`),
  floor: { ...unary('floor', rising(Math.floor), (a) => `floor(${a})`), isIrregular: true },

  sine: {
    ...unary(
      'sine',
      ({ min, max }) => (min === max ? between(sin(min), sin(min)) : between(-1 - 1e-9, 1 + 1e-9)),
      (a) => `sine(${a})`,
    ),
    isIrregular: true,
  },

  remainder: {
    ...unary<number>(
      'remainder',
      ({ min, max }, period) =>
        max - min < period && min % period <= max % period && (min >= 0 || max <= 0)
          ? between(min % period, max % period)
          : between(min < 0 ? -period : 0, max > 0 ? period : 0),
      (a, { inputs: [input], parameters: period }) => {
        const along = axisOf(input);
        return along === undefined ? `(${a} % ${float(period)})` : fixedRemainder(along, period);
      },
    ),
    isIrregular: true,
  },
};
