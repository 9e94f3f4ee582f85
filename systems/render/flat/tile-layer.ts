// Draws a grid of integers in one draw call. The grid lives in a texture, a texel to a cell, and the shader gives each
// cell its square of art. So the cost of a frame does not grow with the map, and an edit uploads a few texels.
import { Constants } from '@babylonjs/core/Engines/constants.js';
import type { ThinEngine } from '@babylonjs/core/Engines/thinEngine.js';
import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { CASES, dualGridStack, dualGridTiles } from '../../../src/tiles/dual-grid.js';
import type { TileGrid } from '../../../src/tiles/grid.js';
import { joinSheet, type TileImage } from '../../../src/tiles/image.js';
import { InputError } from '../../../src/validation/parse.js';
import { createTileMaterial, MAX_TEXTURES, packSlot, SLOTS } from './tile-material.js';

/** A layer's size, tiles and art. The size and the art cannot be changed later. */
export interface TileLayerOptions extends Omit<TileGrid, 'tiles'> {
  /** Copied. All 0 by default. */
  readonly tiles?: ArrayLike<number>;
  /** By tile number: its picture, or with `dualGrid` its atlas. A number that has none is not drawn. */
  readonly textures: readonly (TileImage | undefined)[];
  /** Whether the numbers are read as the corners of a picture that is shifted by half a tile. */
  readonly dualGrid?: boolean;
  /** With `dualGrid`, higher numbers cast stippled shadows on lower ones. */
  readonly shadows?: boolean;
}

/** A tile map on one quad, in one draw call. */
export interface TileLayer {
  /** From (0, 0) to (width, height) in the xy plane, a unit to a tile, with row 0 at the top. Move it as you like. */
  readonly mesh: Mesh;
  /** Changes one tile, counted from the top left. It uploads one texel, or four with `dualGrid`. */
  set(x: number, y: number, tile: number, flips?: number): void;
  /** Replaces the whole grid with another of the same size. */
  setAll(tiles: ArrayLike<number>, flips?: ArrayLike<number>): void;
  /** Frees the mesh, its material and its textures. */
  dispose(): void;
}

const SHADOW_STRENGTH = 0.55;
const NEAREST = Constants.TEXTURE_NEAREST_SAMPLINGMODE;

/** In the order that `dualGridStack` numbers them. */
function piecesOf(atlases: TileLayerOptions['textures']): (TileImage | undefined)[] {
  const pieces = Array.from(atlases).flatMap((atlas) =>
    atlas ? dualGridTiles(atlas) : new Array<TileImage | undefined>(CASES).fill(undefined),
  );
  // An opaque atlas keeps its background in its empty tile, which stands in for a missing material 0.
  pieces[CASES - 1] ??= pieces[CASES];
  return pieces;
}

function createQuad(scene: Scene, width: number, height: number, shift: number): Mesh {
  const mesh = new Mesh('tiles', scene);
  const corners = [0, height, width, height, width, 0, 0, 0];
  mesh.setVerticesData('position', [0, 0, 0, width, 0, 0, width, height, 0, 0, height, 0]);
  mesh.setVerticesData(
    'uv',
    corners.map((part) => part + shift),
  );
  mesh.setIndices([0, 1, 2, 0, 2, 3]);
  return mesh;
}

/** Adds a flat tile map to any Babylon scene. It takes up to 8,191 textures, or 511 atlases. */
export function createTileLayer(scene: Scene, options: TileLayerOptions): TileLayer {
  const { width, height, dualGrid = false, shadows = false } = options;
  const engine = scene.getEngine() as ThinEngine;
  /** The shifted picture has one more cell each way, and a data cell touches one more of them each way. */
  const extra = +dualGrid;
  const [columns, rows] = [width + extra, height + extra];
  const pictures = dualGrid ? piecesOf(options.textures) : options.textures;
  const tilePixels = pictures.reduce((most, tile) => Math.max(most, tile?.width ?? 0, tile?.height ?? 0), 1);
  const sheetColumns = Math.max(1, Math.ceil(Math.sqrt(pictures.length)));
  const grid = { width, height, tiles: new Int32Array(width * height), flips: new Uint8Array(width * height) };

  function checkAtMost(what: string, found: number, most: number): void {
    if (found > most) throw new InputError(`createTileLayer: ${what} is ${found}; expected at most ${most}`);
  }
  function copyGrid(tiles: ArrayLike<number>, flips: ArrayLike<number> = []): void {
    if (tiles.length !== width * height) {
      throw new InputError(`createTileLayer: there are ${tiles.length} tiles; expected ${width} x ${height}`);
    }
    grid.tiles.set(tiles);
    grid.flips.fill(0).set(flips);
  }
  checkAtMost('the number of textures', pictures.length, MAX_TEXTURES);
  checkAtMost('the side of the picture in cells', Math.max(columns, rows), engine.getCaps().maxTextureSize);
  checkAtMost('the side of all textures in pixels', sheetColumns * tilePixels, engine.getCaps().maxTextureSize);
  if (options.tiles) copyGrid(options.tiles, options.flips);

  // Babylon uploads this array again after a lost context, so edits keep it current.
  const slots = new Uint16Array(columns * rows * SLOTS);
  function packCell(x: number, y: number): void {
    const start = (x + y * columns) * SLOTS;
    let at = start;
    if (dualGrid) {
      for (const piece of dualGridStack(grid, x, y)) if (pictures[piece]) slots[at++] = packSlot(piece, 0);
    } else {
      const tile = grid.tiles[x + y * width];
      if (pictures[tile]) slots[at++] = packSlot(tile, grid.flips[x + y * width]);
    }
    while (at < start + SLOTS) slots[at++] = 0;
  }
  function packAll(): Uint16Array {
    for (let y = 0; y < rows; y++) for (let x = 0; x < columns; x++) packCell(x, y);
    return slots;
  }

  const { TEXTUREFORMAT_RGBA_INTEGER: format, TEXTURETYPE_UNSIGNED_SHORT: type } = Constants;
  const cells = new RawTexture(packAll(), columns, rows, format, scene, false, false, NEAREST, type);
  const art = joinSheet(pictures, sheetColumns, tilePixels);
  const sheet = RawTexture.CreateRGBATexture(art.data, art.width, art.height, scene, false, false, NEAREST);
  const mesh = createQuad(scene, width, height, extra / 2);
  mesh.material = createTileMaterial(scene)
    .setTexture('cells', cells)
    .setTexture('sheet', sheet)
    .setFloat('tilePixels', tilePixels)
    .setFloat('shadow', dualGrid && shadows ? SHADOW_STRENGTH : 0);

  return {
    mesh,
    set(x, y, tile, flips = 0) {
      if (!Number.isInteger(x) || !Number.isInteger(y) || x < 0 || y < 0 || x >= width || y >= height) {
        throw new InputError(
          `set: the cell is (${x}, ${y}); expected one from (0, 0) to (${width - 1}, ${height - 1})`,
        );
      }
      grid.tiles[x + y * width] = tile;
      grid.flips[x + y * width] = flips;
      for (let row = y; row <= y + extra; row++) {
        for (let column = x; column <= x + extra; column++) packCell(column, row);
        const start = (x + row * columns) * SLOTS;
        const changed = slots.subarray(start, start + (1 + extra) * SLOTS);
        engine.updateTextureData(cells.getInternalTexture()!, changed, x, row, 1 + extra, 1);
      }
    },
    setAll(tiles, flips) {
      copyGrid(tiles, flips);
      cells.update(packAll());
    },
    dispose: () => mesh.dispose(false, true),
  };
}
