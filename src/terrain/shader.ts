// What a field needs to write itself as WGSL. An expression is an f32 of `p`, the sample's place as a vec3i.
//
// 32-bit floats cannot hold a place far from the origin, so whatever repeats (noise, terraces) is rebased in integers:
// a multiple of a coordinate is kept modulo 256 with 24 binary places. That depends on the sample alone and not on its
// chunk, so two chunks get the same value for a sample that they share.
import type { Box } from '../math/box.js';
import type { ReadonlyVec3 } from '../math/vector.js';

const ONE = 1 << 24;

/** A number modulo 256 as the bits of a u32, and what that leaves over, in its last places. */
export function toFixed(value: number): [bits: number, rest: number] {
  const scaled = (value % 256) * ONE;
  const whole = Math.round(scaled);
  return [whole >>> 0, scaled - whole];
}

export const float = (value: number): string => `f32(${Math.min(1e30, Math.max(-1e30, value)).toExponential()})`;
export const floats = (values: readonly number[]): string => `vec3f(${values.map(float).join(', ')})`;

/** `factor` times an i32 expression, modulo 256, as fixed bits. */
export function fixedProduct(coordinate: string, factor: number): string {
  const [bits, rest] = toFixed(factor);
  return `fixedProduct(${coordinate}, ${bits}u, ${float(rest)})`;
}

/** The offset of `p` from a point, as a vec3f that is precise near that point. */
export function offsetFrom(point: ReadonlyVec3): string {
  const whole = point.map(Math.round);
  return `(vec3f(p - vec3i(${whole.join(', ')})) - ${floats(point.map((part, axis) => part - whole[axis]))})`;
}

export interface ShaderOctave {
  /** simplex-noise's table. */
  readonly permutation: Uint8Array;
  readonly isFlat: boolean;
  readonly scale: readonly number[];
  readonly offset: readonly number[];
  /** Metres between evaluations. */
  readonly step: number;
}

/** A sum of `count` octaves from `first`; ridged if it has `feedback`. */
interface ShaderNoise {
  readonly first: number;
  readonly count: number;
  readonly amplitude: number;
  readonly gain: number;
  readonly feedback: number | undefined;
}

export class Shader {
  readonly noises: ShaderNoise[] = [];
  readonly functions: string[] = [];
  readonly octaves: ShaderOctave[] = [];
  /** Each says whether a box holds something that the expression leaves out. */
  readonly exclusions: ((box: Box) => boolean)[] = [];

  /** Makes statements into an expression. */
  define(body: string): string {
    const name = `node${this.functions.length}`;
    this.functions.push(`fn ${name}(p: vec3i) -> f32 { ${body} }`);
    return `${name}(p)`;
  }
}

export type Wgsl = (shader: Shader) => string;

/** The form of an operator, which exists only if those of all its inputs do. */
export function wgslOf(
  inputs: readonly { wgsl?: Wgsl }[],
  write: (parts: string[], shader: Shader) => string,
): Wgsl | undefined {
  if (!inputs.every(({ wgsl }) => wgsl)) return undefined;
  return (shader) =>
    write(
      inputs.map(({ wgsl }) => wgsl!(shader)),
      shader,
    );
}
