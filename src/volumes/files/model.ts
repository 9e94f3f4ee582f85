// What the readers of files give: triangles or voxels, in the file's own units and axes.
import { withRoom } from '../../state/with-room.js';
import { InputError } from '../../validation/parse.js';

export const MAX_MODEL_BYTES = 128 << 20;
export const MAX_TRIANGLES = 2_000_000;
export const MAX_VOXELS = 20_000_000;
/** In place of 0xRRGGBB, for plain rock. */
export const NO_COLOUR = -1;

export interface TriangleModel {
  /** Nine numbers a triangle. */
  readonly corners: Float64Array;
  /** 0xRRGGBB or `NO_COLOUR`, for each triangle. */
  readonly colours: Int32Array;
}

export interface VoxelModel {
  /** The low corner of each voxel, x, y, z, with y up. Where two share a place, the later wins. */
  readonly places: Int32Array;
  /** 0xRRGGBB, for each voxel. */
  readonly colours: Int32Array;
}

export function refuseModel(name: string, cause: string): never {
  throw new InputError(`${name}: ${cause}`);
}

export function checkModelBytes(name: string, bytes: number): void {
  if (bytes === 0) refuseModel(name, 'the file is empty');
  if (bytes > MAX_MODEL_BYTES) refuseModel(name, `the file is larger than ${MAX_MODEL_BYTES >> 20} MB`);
}

export function checkTriangleCount(name: string, count: number): void {
  if (count <= MAX_TRIANGLES) return;
  refuseModel(name, `it has more than ${MAX_TRIANGLES.toLocaleString('en-GB')} triangles; simplify it first`);
}

/** Channels from 0 to 1. White is what exporters write for no colour at all. */
export function packColour(channels: readonly number[]): number {
  const packed = channels.reduce((sum, part) => (sum << 8) | Math.round(255 * Math.min(1, Math.max(0, part))), 0);
  return packed === 0xffffff ? NO_COLOUR : packed;
}

/** Gathers triangles whose number is not known in advance. */
export class TriangleList {
  private corners = new Float64Array(9 * 1024);
  private readonly colours: number[] = [];

  constructor(private readonly name: string) {}

  /** `a`, `b` and `c` count vertices of `positions`. */
  add(positions: ArrayLike<number>, a: number, b: number, c: number, colour = NO_COLOUR): void {
    const at = 9 * this.colours.length;
    checkTriangleCount(this.name, this.colours.push(colour));
    const corners = (this.corners = withRoom(this.corners, at + 9));
    for (let axis = 0; axis < 3; axis++) {
      corners[at + axis] = positions[3 * a + axis];
      corners[at + 3 + axis] = positions[3 * b + axis];
      corners[at + 6 + axis] = positions[3 * c + axis];
    }
  }

  finish(): TriangleModel {
    return { corners: this.corners.subarray(0, 9 * this.colours.length), colours: Int32Array.from(this.colours) };
  }
}
