// The fog and the soundings over a rectangle of the map, as grids. Rows run along z.
import { clamp } from '../math/vector.js';
import { FOG_BITS, FOG_CELL, type Fog } from './fog.js';

/** A rectangle of fog cells, at a height in whole metres. */
export interface FogWindow {
  readonly x: number;
  readonly z: number;
  readonly columns: number;
  readonly rows: number;
  readonly height: number;
}

/** How much fog lies on a cell. */
export const CLEAR = 0;
export const VEILED = 1;
export const HIDDEN = 2;

/** The height of a column that has not been sounded: below any other. */
export const UNSOUNDED = -0x80000000;

const BLOCK_BITS = 3;

/** Metres along x or z. A cell holds four samples, and its middle lies between the second and third. */
export const middleOfCell = (cell: number): number => cell * FOG_CELL + (FOG_CELL - 1) / 2;

/** Visits the cells of the known blocks. Most of a wide map is unknown, and looking up each cell would be slow. */
function forEachKnownCell(
  window: FogWindow,
  isKnown: (blockX: number, blockZ: number) => boolean,
  visit: (x: number, z: number, at: number) => void,
): void {
  const [endX, endZ] = [window.x + window.columns, window.z + window.rows];
  const blockEnd = (cell: number, end: number) => Math.min(end, ((cell >> BLOCK_BITS) + 1) << BLOCK_BITS);
  for (let top = window.z; top < endZ; top = blockEnd(top, endZ)) {
    for (let left = window.x; left < endX; left = blockEnd(left, endX)) {
      if (!isKnown(left >> BLOCK_BITS, top >> BLOCK_BITS)) continue;
      for (let z = top, bottom = blockEnd(top, endZ), right = blockEnd(left, endX); z < bottom; z++) {
        for (let x = left; x < right; x++) visit(x, z, x - window.x + window.columns * (z - window.z));
      }
    }
  }
}

/** CLEAR, VEILED or HIDDEN for each cell. */
export function sliceFog(fog: Fog, window: FogWindow): Uint8Array {
  const cover = new Uint8Array(window.columns * window.rows).fill(HIDDEN);
  const y = window.height >> FOG_BITS;
  forEachKnownCell(
    window,
    (blockX, blockZ) => fog.explored.has(blockX, y >> BLOCK_BITS, blockZ),
    (x, z, at) => {
      const visibility = fog.visibility(x, y, z);
      if (visibility !== 'unexplored') cover[at] = visibility === 'visible' ? CLEAR : VEILED;
    },
  );
  return cover;
}

/** The seabed's height in metres for each cell, or UNSOUNDED. */
export function sliceSoundings(fog: Fog, window: FogWindow): Int32Array {
  const heights = new Int32Array(window.columns * window.rows).fill(UNSOUNDED);
  forEachKnownCell(
    window,
    (blockX, blockZ) => fog.soundings.has(blockX, 0, blockZ),
    (x, z, at) => (heights[at] = fog.seabed(x, z) ?? UNSOUNDED),
  );
  return heights;
}

/** `count` bands of `metres` each, from the height `lowest` up. The first and last take in all that lies beyond. */
interface Bands {
  readonly lowest: number;
  readonly metres: number;
  readonly count: number;
}

/** Each sounding's band, from 1 for the deepest; 0 where there is none. */
export function depthBands(soundings: Int32Array, { lowest, metres, count }: Bands): Uint8Array {
  const bands = new Uint8Array(soundings.length);
  for (let at = 0; at < bands.length; at++) {
    if (soundings[at] !== UNSOUNDED) bands[at] = 1 + clamp(Math.floor((soundings[at] - lowest) / metres), 0, count - 1);
  }
  return bands;
}
