/** Checks the arguments of `marchingCubes` and brings them to the one form that its loops read. */
import type { ReadonlyVec3 } from '../../math/vector.js';
import { refuse } from '../../validation/parse.js';
import { Scratch } from './scratch.js';

export interface MarchingCubesOptions {
  /** The surface level: rock is where a sample is at least this. Default 0. */
  iso?: number;
  /** Where a vertex sits on its edge. Default 'interpolated'. */
  vertices?: 'interpolated' | 'midpoint';
  /** 'smooth', the default, shares vertices; 'faceted' gives each triangle three of its own, with its own normal. */
  shading?: 'smooth' | 'faceted';
  /** Outer layers of samples that only feed the normals. Position (0, 0, 0) is the first sample inside. Default 0. */
  padding?: number;
  /**
   * Memory to reuse, which is quicker than allocating. If the mesh fits (24 bytes a vertex and up to 12 a triangle),
   * its arrays are views of this buffer, good until it is next written; otherwise they are new.
   */
  into?: ArrayBuffer;
}

type Settings = Required<Omit<MarchingCubesOptions, 'into'>> & { into: ArrayBuffer | undefined };

export interface Grid {
  /** Always of one type, because a loop that has seen several array types runs slower on all of them. */
  field: Float32Array;
  /** The same samples, two to an element, where they are 16-bit integers whose sign bits alone tell what is rock. */
  pairs: Int32Array | undefined;
  iso: number;
  nx: number;
  ny: number;
  nz: number;
  padding: number;
  atMidpoints: boolean;
}

const PLACE = 'marchingCubes';
const OPTION_NAMES = ['iso', 'vertices', 'shading', 'padding', 'into'];
const SMALLEST_FLOAT32 = 1.401298464324817e-45;

const converted = new Scratch(Float32Array);

/** Checks the names of a kernel's options, and the two that cubes and squares share. */
export function readSurfaceOptions(
  place: string,
  options: Pick<MarchingCubesOptions, 'iso' | 'vertices'>,
  names: readonly string[],
) {
  if (typeof options !== 'object' || options === null) refuse(place, 'options', options, 'an object');
  for (const name in options) {
    if (!names.includes(name)) refuse(place, 'an option name', name, `one of ${names.join(', ')}`);
  }
  const { iso = 0, vertices = 'interpolated' } = options;
  if (!Number.isFinite(iso)) refuse(place, 'iso', iso, 'a finite number');
  if (vertices !== 'interpolated' && vertices !== 'midpoint') {
    refuse(place, 'vertices', vertices, '"interpolated" or "midpoint"');
  }
  return { iso, vertices };
}

export function readOptions(options: MarchingCubesOptions, place = PLACE): Settings {
  const { iso, vertices } = readSurfaceOptions(place, options, OPTION_NAMES);
  const { shading = 'smooth', padding = 0, into } = options;
  if (shading !== 'smooth' && shading !== 'faceted') refuse(place, 'shading', shading, '"smooth" or "faceted"');
  if (!Number.isInteger(padding) || padding < 0) refuse(place, 'padding', padding, 'a whole number, 0 or more');
  if (into !== undefined && !(into instanceof ArrayBuffer)) refuse(place, 'into', into, 'an ArrayBuffer');
  return { iso, vertices, shading, padding, into };
}

export function readGrid(samples: ArrayLike<number>, size: ReadonlyVec3, options: Settings, place = PLACE): Grid {
  if (size?.length !== 3 || !isCount(size[0]) || !isCount(size[1]) || !isCount(size[2])) {
    refuse(place, 'size', size, 'three whole numbers, each 1 or more');
  }
  const { field, iso } = readSamples(place, 'samples', samples, size, options.iso);
  const atMidpoints = options.vertices === 'midpoint';
  const pairs = options.iso === 0 ? asPairs(samples) : undefined;
  return {
    field,
    pairs,
    iso,
    nx: size[0] | 0,
    ny: size[1] | 0,
    nz: size[2] | 0,
    padding: options.padding,
    atMidpoints,
  };
}

/** A grid of any dimension in single precision, with the level to compare it with. It may be scratch, and longer. */
export function readSamples(
  place: string,
  name: string,
  samples: ArrayLike<number>,
  size: readonly number[],
  iso: number,
) {
  if (!isList(samples)) refuse(place, name, samples, 'a typed array or an array of numbers');
  const count = size.reduce((product, side) => product * side);
  if (samples.length !== count)
    refuse(place, `${name}.length`, samples.length, `${count}, for size ${size.join(' x ')}`);

  if (samples instanceof Float32Array) return { field: samples, iso };
  if (!isNarrowInteger(samples)) return { field: relativeToIso(place, name, samples, iso), iso: 0 };
  const field = converted.reserve(count);
  field.set(samples);
  return { field, iso };
}

export function refuseSample(index: number, found: unknown, place = PLACE): never {
  refuse(place, `samples[${index}]`, found, 'a number');
}

export const isCount = (value: number): boolean => Number.isInteger(value) && value >= 1;

const isList = (value: unknown): boolean => Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value);

/** Integers of up to 16 bits, which single precision holds exactly. */
const isNarrowInteger = (samples: ArrayLike<number>): boolean =>
  'BYTES_PER_ELEMENT' in samples && (samples.BYTES_PER_ELEMENT as number) <= 2;

const isLittleEndian = new Uint8Array(Uint16Array.of(1).buffer)[0] === 1;

const asPairs = (samples: ArrayLike<number>): Int32Array | undefined =>
  samples instanceof Int16Array && samples.byteOffset % 4 === 0 && isLittleEndian
    ? new Int32Array(samples.buffer, samples.byteOffset, samples.length >> 1)
    : undefined;

/** Subtracting before rounding to single precision keeps the digits that place the surface. */
function relativeToIso(place: string, name: string, samples: ArrayLike<number>, iso: number): Float32Array {
  const count = samples.length;
  const field = converted.reserve(count);
  for (let i = 0; i < count; i++) {
    const sample = samples[i];
    if (typeof sample !== 'number') refuse(place, `${name}[${i}]`, sample, 'a number');
    const height = sample - iso;
    // A tiny negative would round to -0, which is rock.
    field[i] = Math.abs(height) < SMALLEST_FLOAT32 ? Math.sign(height) * SMALLEST_FLOAT32 : height;
  }
  return field;
}
