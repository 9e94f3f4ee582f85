// A density as plain data: a graph of operations on the sample's place. Each recipe node is written once in this form.
// Its vector kernels, its bounds over a box, whether it is flat, and its WGSL all follow from the operations' own.
import type { Box } from '../math/box.js';
import type { ReadonlyVec3 } from '../math/vector.js';
import { refuse } from '../validation/parse.js';

/** Octaves of simplex noise. Its tables come from the stream that `seed` and `purpose` name. */
export interface Noise {
  readonly seed: number;
  readonly purpose: string;
  readonly frequency: number;
  readonly amplitude: number;
  readonly lacunarity: number;
  readonly gain: number;
  readonly stretch: ReadonlyVec3;
  readonly flat: boolean;
  /** Metres between evaluations, for each octave. */
  readonly steps: readonly number[];
  /** Given for ridged noise only. */
  readonly feedback?: number;
}

/** JavaScript that is called a point at a time, readied for one box. `input` is the value of its input, if it has one. */
export interface PointFunction {
  /** With an input, it gives a value between these or the input's own. */
  readonly min: number;
  readonly max: number;
  /** Outside these, it gives its input. */
  readonly boxes?: readonly Box[];
  readonly at: (x: number, y: number, z: number, input: number) => number;
}

export interface External {
  readonly isFlat?: boolean;
  /** Undefined where it leaves its input as it is. */
  readonly within: (box: Box) => PointFunction | undefined;
}

/** What each operation takes besides its inputs. */
export interface OperationParameters {
  constant: number;
  /** x, y or z; or, for materials, one of the two that src/materials/nodes.ts adds. */
  axis: number;
  add: undefined;
  multiply: undefined;
  divide: undefined;
  negate: undefined;
  absolute: undefined;
  square: undefined;
  squareRoot: undefined;
  hypotenuse: undefined;
  floor: undefined;
  /** The period. */
  remainder: number;
  sine: undefined;
  step: undefined;
  smoothstep: undefined;
  mix: undefined;
  /** The greater of two for a `sign` of 1, and the lesser for -1. */
  extreme: { readonly sign: 1 | -1; readonly smooth: number };
  /** Its input, which must be this plane's formula. Naming it lets the GPU keep it exact far from the origin. */
  plane: { readonly height: number; readonly normal: ReadonlyVec3 };
  noise: Noise;
  external: External;
}

export type OperationName = keyof OperationParameters;

interface Application {
  readonly operation: OperationName;
  readonly inputs: readonly Expression[];
  readonly parameters?: unknown;
}

/** A constant, or what one of `ops` gives. It describes a calculation, which is made later for many samples at once. */
export type Expression = number | Application;

/** Infinities are read as this, so that they can be added and multiplied. */
export const LARGEST = 1e100;

export const isExpression = (value: unknown): value is Expression =>
  typeof value === 'number'
    ? Math.abs(value) <= LARGEST
    : typeof value === 'object' && value !== null && 'operation' in value;

export function apply<Name extends OperationName>(
  operation: Name,
  inputs: readonly Expression[],
  parameters?: OperationParameters[Name],
): Expression {
  for (const input of inputs) {
    if (!isExpression(input)) refuse('ops', `an input of ${operation}`, input, 'a finite number, or what `ops` gives');
  }
  return { operation, inputs, parameters };
}
