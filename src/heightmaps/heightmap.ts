import { InputError } from '../validation/parse.js';

/** Along x, which is east, and along z, which is south. */
export type Pair = readonly [x: number, z: number];

/** A grid of heights, and whatever its file says of their scale. */
export interface Heightmap {
  readonly width: number;
  readonly height: number;
  /** In the file's units. Rows run from the north, and each from the west. NaN is no data. */
  readonly heights: Float32Array;
  /** Metres between points. */
  readonly cellSize?: Pair;
  /** Degrees north of the middle, if `cellSize` was converted at it. */
  readonly latitude?: number;
  /** Metres are `heights * heightScale + heightOffset`. */
  readonly heightScale?: number;
  readonly heightOffset?: number;
  /** For an image, whose `heights` are grey levels: the level of white. */
  readonly white?: number;
  /** Where in the world the north-west point lies. */
  readonly origin?: Pair;
}

const MAX_SQUARE_SIDE = 8193;
export const MAX_SIDE = 32769;
const MAX_FILE_BYTES = 400 << 20;

export function checkHeightmapBytes(name: string, bytes: number): void {
  if (bytes === 0) throw new InputError(`${name}: the file is empty`);
  if (bytes <= MAX_FILE_BYTES) return;
  const megabytes = Math.ceil(bytes / (1 << 20));
  throw new InputError(`${name}: the file has ${megabytes} MB; expected at most ${MAX_FILE_BYTES >> 20} MB`);
}

/** Call it on what a header states, before anything is allocated. */
export function checkGridSize(name: string, width: number, height: number): void {
  const fault = (expected: string) =>
    new InputError(`${name}: it is ${width} x ${height} points; expected ${expected}`);
  if (![width, height].every((side) => Number.isInteger(side) && side >= 2)) throw fault('at least 2 x 2');
  if (Math.max(width, height) > MAX_SIDE) throw fault(`at most ${MAX_SIDE} a side`);
  if (width * height > MAX_SQUARE_SIDE * MAX_SQUARE_SIDE) {
    throw fault(`no more in all than ${MAX_SQUARE_SIDE} x ${MAX_SQUARE_SIDE}`);
  }
}
