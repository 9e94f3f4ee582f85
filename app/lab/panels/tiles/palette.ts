import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { paintAtlas, paintTile } from '../../../../src/tiles/art.js';
import type { TileImage } from '../../../../src/tiles/image.js';

const COLOURS = ['#17497A', '#D9C08A', '#3FA37C', '#C8604F', '#8A6BC0', '#E4ECF2'];

/** The numbers that can be painted, and given a texture. */
export const BRUSHES = COLOURS.map((_, number) => number);

/** Degrees. Steps of it keep any few hues apart, and come round after `HUES`. */
const GOLDEN_ANGLE = 137.5;
const HUES = 144;

export const ART_COUNT = COLOURS.length + HUES;

/** Numbers of one colour share their art, so that a map of any number of kinds fits in a layer. */
export const artOf = (tile: number): number =>
  tile < ART_COUNT ? tile : COLOURS.length + ((tile - COLOURS.length) % HUES);

export const colourOf = (art: number): string =>
  COLOURS[art] ?? Color3.FromHSV((art * GOLDEN_ANGLE) % 360, 0.5, 0.8).toHexString();

/** The user's own, by tile number. */
export type Textures = Record<'pictures' | 'atlases', Partial<Record<number, TileImage>>>;

const PAINTERS = { pictures: paintTile, atlases: paintAtlas };
const painted: Textures = { pictures: {}, atlases: {} };

/** The user's, or else one drawn from the tile's colour. */
export function textureOf(own: Textures, kind: keyof Textures, tile: number): TileImage {
  const art = artOf(tile);
  return own[kind][art] ?? (painted[kind][art] ??= PAINTERS[kind]({ fill: colourOf(art) }));
}
