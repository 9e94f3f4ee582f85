/** Checks the arguments of `marchingCubes` and brings them to the one form that its loops read. */
import type { ReadonlyVec3 } from '../../math/vector.js';
import { refuse } from '../../validation/parse.js';

/** Samples run x fastest, then y, then z. Rock is `true`, or a number of at least `iso`. */
export type CubeSamples = ArrayLike<number> | readonly boolean[];

/** For `marchingCubes` and `marchingTetrahedra`. */
export interface MarchingCubesOptions {
  /** The surface level: rock is where a sample is at least this. Default 0. Booleans ignore it. */
  iso?: number;
  /** Where a vertex sits on its edge. Default 'interpolated'. */
  vertices?: 'interpolated' | 'midpoint';
  /** 'smooth', the default, shares vertices; 'faceted' gives each triangle three of its own, with its own normal. */
  shading?: 'smooth' | 'faceted';
  /** Outer layers of samples that only feed the normals. Default 0. */
  padding?: number;
  /** The distance between samples: one number, or one for each axis. Default 1. */
  spacing?: number | ReadonlyVec3;
  /** Where the first sample inside the padding sits. Default [0, 0, 0]. */
  origin?: ReadonlyVec3;
  /**
   * Memory to reuse, which is quicker than allocating. If the mesh fits (24 bytes a vertex and up to 12 a triangle),
   * its arrays are views of this buffer, good until it is next written; otherwise they are new.
   */
  into?: ArrayBuffer;
}

/** Where a grid sits, with an entry for each axis. */
export interface Placement {
  readonly spacing: readonly number[];
  readonly origin: readonly number[];
}

/** The samples of a grid of any dimension, and how to bring them to single precision. */
export interface SampleList {
  /** The function and the argument that errors name. */
  readonly place: string;
  readonly name: string;
  readonly samples: CubeSamples;
  readonly holdsBooleans: boolean;
  /** Single precision would lose some of the samples' digits, so `offset` is taken from each before it is rounded. */
  readonly isWide: boolean;
  readonly offset: number;
  /** The surface level once `offset` is taken off. */
  readonly iso: number;
}

export interface Grid extends SampleList {
  readonly nx: number;
  readonly ny: number;
  readonly nz: number;
  readonly padding: number;
  readonly atMidpoints: boolean;
  readonly isFaceted: boolean;
  readonly placement: Placement | undefined;
  readonly into: ArrayBuffer | undefined;
}

const OPTION_NAMES = ['iso', 'vertices', 'shading', 'padding', 'spacing', 'origin', 'into'];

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

/** Checks `spacing` and `origin` for a grid of any dimension. Undefined if neither is given. */
export function readPlacement(
  place: string,
  options: { spacing?: number | readonly number[]; origin?: readonly number[] },
  size: readonly number[],
): Placement | undefined {
  if (options.spacing === undefined && options.origin === undefined) return undefined;
  const { spacing: given = 1, origin = Array.from(size, () => 0) } = options;
  const spacing = typeof given === 'number' ? Array.from(size, () => given) : given;
  const isPerAxis = (parts: readonly number[], least: number) =>
    parts?.length === size.length && Array.from(parts).every((part) => Number.isFinite(part) && part > least);
  const axes = size.length === 2 ? 'two' : 'three';
  if (!isPerAxis(spacing, 0)) refuse(place, 'spacing', given, `a finite number above 0, or ${axes} of them`);
  if (!isPerAxis(origin, -Infinity)) refuse(place, 'origin', origin, `${axes} finite numbers`);
  for (let axis = 0; axis < size.length; axis++) {
    const [step, start] = [spacing[axis], Math.abs(origin[axis])];
    if (Math.fround(start + step * size[axis]) < Infinity && Math.fround(start + step) > Math.fround(start)) continue;
    const expected = `a step that single precision can hold, from origin [${origin.join(', ')}]`;
    refuse(place, 'spacing', given, expected);
  }
  return { spacing, origin };
}

export function readGrid(place: string, samples: CubeSamples, size: ReadonlyVec3, options: MarchingCubesOptions): Grid {
  const { iso, vertices } = readSurfaceOptions(place, options, OPTION_NAMES);
  const { shading = 'smooth', padding = 0, into } = options;
  if (shading !== 'smooth' && shading !== 'faceted') refuse(place, 'shading', shading, '"smooth" or "faceted"');
  if (!Number.isInteger(padding) || padding < 0) refuse(place, 'padding', padding, 'a whole number, 0 or more');
  if (into !== undefined && !(into instanceof ArrayBuffer)) refuse(place, 'into', into, 'an ArrayBuffer');
  if (size?.length !== 3 || !isCount(size[0]) || !isCount(size[1]) || !isCount(size[2])) {
    refuse(place, 'size', size, 'three whole numbers, each 1 or more');
  }
  const list = readSamples(place, 'samples', samples, size, iso);
  return {
    place,
    name: list.name,
    samples,
    holdsBooleans: list.holdsBooleans,
    isWide: list.isWide,
    offset: list.offset,
    iso: list.iso,
    nx: size[0],
    ny: size[1],
    nz: size[2],
    padding,
    atMidpoints: vertices === 'midpoint',
    isFaceted: shading === 'faceted',
    placement: readPlacement(place, options, size),
    // A large grid is still being read while its mesh is written.
    into: into && 'buffer' in samples && samples.buffer === into ? undefined : into,
  };
}

export function readSamples(
  place: string,
  name: string,
  samples: CubeSamples,
  size: readonly number[],
  iso: number,
): SampleList {
  if (!isList(samples)) refuse(place, name, samples, 'a typed array or an array of numbers');
  const count = size.reduce((product, side) => product * side);
  if (samples.length !== count)
    refuse(place, `${name}.length`, samples.length, `${count}, for size ${size.join(' x ')}`);

  const holdsBooleans = typeof samples[0] === 'boolean';
  const isWide = !(samples instanceof Float32Array || isNarrowInteger(samples));
  const offset = isWide && !holdsBooleans ? iso : 0;
  return { place, name, samples, holdsBooleans, isWide, offset, iso: isWide ? 0 : iso };
}

export const isCount = (value: number): boolean => Number.isInteger(value) && value >= 1;

const isList = (value: unknown): boolean => Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value);

/** Integers of up to 16 bits, which single precision holds exactly. */
const isNarrowInteger = (samples: ArrayLike<unknown>): boolean =>
  'BYTES_PER_ELEMENT' in samples && (samples.BYTES_PER_ELEMENT as number) <= 2;
