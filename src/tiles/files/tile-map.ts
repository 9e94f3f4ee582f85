import * as z from 'zod/mini';
import { describe, InputError, refuse } from '../../validation/parse.js';
import { MAX_MAP_SIDE } from '../grid.js';

/** One layer of tiles. Every layer of a map has the map's size. */
export interface TileMapLayer {
  name: string;
  /** False if it, or a group that holds it, is hidden. */
  visible: boolean;
  /** Rows from the top, over the whole map. */
  tiles: Int32Array;
  /** 1 horizontal, 2 vertical, 4 diagonal. */
  flips: Uint8Array;
}

/** A map as read from any format, without its tilesets and objects. */
export interface TileMap {
  /** Tiled's numbers point into its tilesets, with 0 for no tile. Those of plain rows mean what their author likes. */
  format: 'tiled' | 'rows';
  width: number;
  height: number;
  /** The file's own coordinates of the top-left tile. Only infinite maps have any but [0, 0]. */
  origin: [x: number, y: number];
  /** From the bottom up, with groups flattened. */
  layers: TileMapLayer[];
  /** The index of the layer to build, in a map that says which. Its numbers then mean what they do in plain rows. */
  planLayer?: number;
}

/** The custom property by which a layer in Tiled says that it is the `planLayer`. */
export const PLAN_PROPERTY = 'hadalPlan';

const MAX_FILE_BYTES = 64 << 20;
/** In all layers together. */
export const MAX_MAP_TILES = 1 << 25;
/** The four bits above are Tiled's flags. */
export const MAX_TILE_NUMBER = (1 << 28) - 1;

/** A list whose items are not validated: there may be millions, so callers use a plain loop. */
export const list = z.custom<unknown[]>(Array.isArray, { error: 'a list' });

export const placeOfTile = (index: number, width: number): string =>
  `row ${Math.floor(index / width) + 1}, column ${(index % width) + 1}`;

export function checkFileSize(name: string, bytes: number): void {
  if (bytes > MAX_FILE_BYTES) refuse(name, 'the size in bytes', bytes, `at most ${MAX_FILE_BYTES} (64 MB)`);
}

export function checkMapSize(place: string, width: number, height: number, layers = 1): void {
  const size = `${width} x ${height} tiles`;
  if (width > MAX_MAP_SIDE || height > MAX_MAP_SIDE) {
    throw new InputError(`${place}: the map is ${size}; expected at most ${MAX_MAP_SIDE} x ${MAX_MAP_SIDE}`);
  }
  if (width * height * layers > MAX_MAP_TILES) {
    throw new InputError(`${place}: the map has ${layers} layers of ${size}; expected at most ${MAX_MAP_TILES} in all`);
  }
}

export interface Row<Cell = unknown> {
  /** As the file counts, from 1. */
  number: number;
  firstColumn: number;
  cells: Cell[];
}

export function mapFromRows(name: string, rows: readonly Row[]): TileMap {
  const [width, height] = [rows[0]?.cells.length ?? 0, rows.length];
  if (width === 0) throw new InputError(`${name}: there are no tiles; expected rows of whole numbers`);
  checkMapSize(name, width, height);
  const tiles = new Int32Array(width * height);
  rows.forEach(({ number, firstColumn, cells }, y) => {
    cells.forEach((cell, x) => {
      if (Number.isInteger(cell) && Math.abs(cell as number) <= MAX_TILE_NUMBER) {
        tiles[x + y * width] = cell as number;
        return;
      }
      const fault =
        cell === ''
          ? 'is empty; expected a whole number, such as 0 for no tile'
          : `is ${describe(cell)}; expected a whole number${Number.isInteger(cell) ? ` up to ${MAX_TILE_NUMBER}` : ''}`;
      throw new InputError(`${name}: row ${number}, column ${firstColumn + x} ${fault}`);
    });
    if (cells.length !== width) {
      throw new InputError(
        `${name}: row ${number} has ${cells.length} tiles; expected ${width}, as in row ${rows[0].number}`,
      );
    }
  });
  const layer = { name: 'tiles', visible: true, tiles, flips: new Uint8Array(tiles.length) };
  return { format: 'rows', width, height, origin: [0, 0], layers: [layer] };
}
