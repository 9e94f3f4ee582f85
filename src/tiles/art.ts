// Tile art drawn in code, so that a picture needs only colours.
import { hexToBytes } from '@noble/hashes/utils.js';
import * as z from 'zod/mini';
import { colour, numberIn, wholeNumberIn, withDefault } from '../validation/fields.js';
import { parse } from '../validation/parse.js';
import { BOTTOM_LEFT, BOTTOM_RIGHT, TOP_LEFT, TOP_RIGHT } from '../squares/corner-mask.js';
import { ATLAS_INDEX_BY_CASE } from './dual-grid.js';
import { CLEAR, joinSheet, paintImage, type Rgba, type TileImage } from './image.js';

const artSchema = z.strictObject({
  fill: colour,
  /** The rim. By default, a lighter fill. */
  edge: z.optional(colour),
  /** Pixels along a tile's side. */
  size: withDefault(wholeNumberIn(4, 256), 16),
  /** How much darker the specks on the fill are. */
  grain: withDefault(numberIn(0, 1), 0.06),
});

/** The colours and size from which a tile or an atlas is drawn. Only `fill` is required. */
export type TileArt = z.input<typeof artSchema>;

/** In tiles. */
const RIM = 1 / 14;

const channels = (hex: string): number[] => [...hexToBytes(hex.slice(1))];

/** Gives a painter of tiles whose shape is a depth, in tiles, at each (u, v) from the top-left. */
function painter(caller: string, art: TileArt) {
  const { fill, edge, size, grain } = parse(caller, artSchema, art);
  const body = channels(fill);
  const rim = edge ? channels(edge) : body.map((part) => part + (255 - part) * 0.3);
  const speck = body.map((part) => part * (1 - grain));
  const isSpeck = (x: number, y: number) => (x * x * 7 + y * y * 13 + x * y * 5 + x + 3) % 17 === 0;
  const paint = (depthAt: (u: number, v: number) => number) =>
    paintImage(size, size, (x, y): Rgba => {
      const depth = depthAt((x + 0.5) / size, (y + 0.5) / size);
      return depth < 0 ? CLEAR : [...(depth < RIM ? rim : isSpeck(x, y) ? speck : body), 255];
    });
  return { paint, size };
}

const CORNERS = [
  { bit: BOTTOM_LEFT, u: 0, v: 1 },
  { bit: BOTTOM_RIGHT, u: 1, v: 1 },
  { bit: TOP_RIGHT, u: 1, v: 0 },
  { bit: TOP_LEFT, u: 0, v: 0 },
];

/** Every outline meets a side at its middle and at a right angle, so any two cases join. Diagonals stay apart. */
function depthInRoundedCase(mask: number, u: number, v: number): number {
  const solid = CORNERS.filter(({ bit }) => mask & bit);
  const open = CORNERS.filter(({ bit }) => !(mask & bit));
  const distanceTo = (corner: { u: number; v: number }) =>
    Math.sqrt((u - corner.u) * (u - corner.u) + (v - corner.v) * (v - corner.v));
  if (solid.length > 2) return Math.min(...open.map(distanceTo)) - 0.5;
  if (solid.length === 2 && solid[0].u === solid[1].u) return 0.5 - Math.abs(u - solid[0].u);
  if (solid.length === 2 && solid[0].v === solid[1].v) return 0.5 - Math.abs(v - solid[0].v);
  return 0.5 - Math.min(...solid.map(distanceTo));
}

/** A 4x4 dual-grid atlas of one material with rounded outlines, clear where the material is not. */
export function paintAtlas(art: TileArt): TileImage {
  const { paint, size } = painter('paintAtlas', art);
  const tiles: TileImage[] = [];
  ATLAS_INDEX_BY_CASE.forEach((index, mask) => (tiles[index] = paint((u, v) => depthInRoundedCase(mask, u, v))));
  return joinSheet(tiles, 4, size);
}

/** One plain tile, with a rim along its top and left so that flips show. */
export const paintTile = (art: TileArt): TileImage => painter('paintTile', art).paint(Math.min);
