// What operations need to write themselves as WGSL. An expression is an f32 of `p`, the sample's place as a vec3i.
//
// 32-bit floats cannot hold a place far from the origin, so whatever repeats (noise, terraces) is rebased in integers:
// a multiple of a coordinate is kept modulo 256 with 24 binary places. That depends on the sample alone and not on its
// chunk, so two chunks get the same value for a sample that they share.
import type { ReadonlyVec3 } from '../math/vector.js';

const ONE = 1 << 24;

/** Metres. Further than this from a shape's centre, or from the origin, 32-bit floats are too coarse. */
export const MAX_GPU_SIZE = 20_000;

/** A number modulo 256 as the bits of a u32, and what that leaves over, in its last places. */
export function toFixed(value: number): [bits: number, rest: number] {
  const scaled = (value % 256) * ONE;
  const whole = Math.round(scaled);
  return [whole >>> 0, scaled - whole];
}

export const float = (value: number): string => `f32(${Math.min(1e30, Math.max(-1e30, value)).toExponential()})`;
const floats = (values: readonly number[]): string => `vec3f(${values.map(float).join(', ')})`;

/** `factor` times an i32 expression, modulo 256, as fixed bits. */
function fixedProduct(coordinate: string, factor: number): string {
  const [bits, rest] = toFixed(factor);
  return `fixedProduct(${coordinate}, ${bits}u, ${float(rest)})`;
}

/** A coordinate less `from`, precise near there. */
export const offsetAlong = (axis: number, from: number): string =>
  `(f32(p[${axis}] - (${Math.round(from)})) - ${float(from - Math.round(from))})`;

/** Metres behind a plane. */
export function fixedPlane(height: number, normal: ReadonlyVec3): string {
  const axis = normal.findIndex((part) => Math.abs(part) === 1);
  if (axis >= 0) return `(${float(-normal[axis])} * ${offsetAlong(axis, normal[axis] * height)})`;
  const exact = normal.map((part, along) => fixedProduct(`p[${along}]`, -part));
  return `unwrap(${float(height)} - dot(${floats(normal)}, vec3f(p)), ${exact.join(' + ')} + ${toFixed(height)[0]}u)`;
}

/** At a whole number of periods, `%` gives about 0 or about `period`, as `period` was rounded. The GPU must agree. */
function periodBias(period: number): string {
  for (let metres = 1; metres <= 10_000; metres++) {
    if (metres % period < 1e-9) break;
    if (period - (metres % period) < 1e-9) return '- 2u';
  }
  return '+ 2u';
}

/** A coordinate `%` a period. */
export function fixedRemainder(axis: number, period: number): string {
  const share = `f32((${fixedProduct(`abs(p[${axis}])`, 1 / period)} ${periodBias(period)}) & FRACTION) / FIXED_ONE`;
  return `(${float(period)} * f32(sign(p[${axis}])) * ${share})`;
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

  /** Makes statements into an expression. */
  define(body: string): string {
    const name = `node${this.functions.length}`;
    this.functions.push(`fn ${name}(p: vec3i) -> f32 { ${body} }`);
    return `${name}(p)`;
  }
}
