import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { paintAtlas, paintTile } from '../../../../src/tiles/art.js';
import { dualGridTiles } from '../../../../src/tiles/dual-grid.js';
import type { TileImage } from '../../../../src/tiles/image.js';

const COLOURS = ['#17497A', '#D9C08A', '#3FA37C', '#C8604F', '#8A6BC0', '#E4ECF2'];

/** The numbers that can be painted. */
export const BRUSHES = COLOURS.map((_, number) => number);

/** Degrees. Steps of it keep any few hues apart. */
const GOLDEN_ANGLE = 137.5;

export const colourOf = (number: number): string =>
  COLOURS[number] ?? Color3.FromHSV((Math.abs(number) * GOLDEN_ANGLE) % 360, 0.5, 0.8).toHexString();

/** Each tile number's art: the user's, or else drawn from its colour. */
export class Palette {
  private readonly tiles = new Map<number, TileImage>();
  private readonly atlases = new Map<number, TileImage>();

  textureOf(number: number, isAtlas: boolean): TileImage {
    const known = isAtlas ? this.atlases : this.tiles;
    if (!known.has(number)) known.set(number, (isAtlas ? paintAtlas : paintTile)({ fill: colourOf(number) }));
    return known.get(number)!;
  }

  set(number: number, isAtlas: boolean, image: TileImage): void {
    // Throws for a wrong shape, before the old atlas is lost.
    if (isAtlas) dualGridTiles(image);
    (isAtlas ? this.atlases : this.tiles).set(number, image);
  }
}
