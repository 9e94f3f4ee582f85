// Writes a map as one TMX file that needs no other: its tileset is a collection of embedded pictures.
import { toBase64 } from '@exodus/bytes/base64.js';
import { encode } from 'fast-png';
import XMLBuilder from 'fast-xml-builder';
import { FLOOR, PIT, WALL } from '../building.js';
import type { PlanMap } from '../floor-plan.js';
import { joinSheet, type TileImage } from '../image.js';
import { globalIdOf } from './global-id.js';
import { PLAN_PROPERTY, type TileMapLayer } from './tile-map.js';

/** An element for the builder, which takes the keys that start with @ for attributes. */
const element = (attributes: Record<string, unknown>, children: object = {}): object => ({
  ...Object.fromEntries(Object.entries(attributes).map(([name, value]) => [`@${name}`, String(value)])),
  ...children,
});

function tilesetOf({ layers }: PlanMap, pictureOf: (tile: number) => TileImage) {
  // A wall and a pit can be painted in Tiled even if the map has none yet.
  const used = new Set([WALL, PIT]);
  for (const { tiles } of layers) for (const tile of tiles) if (tile !== FLOOR) used.add(tile);
  const numbers = [...used].sort((a, b) => a - b);
  const pictures = [...new Set(numbers.map(pictureOf))];
  const size = pictures.reduce((most, { width, height }) => Math.max(most, width, height), 1);
  const embed = (picture: TileImage) => {
    const data = element({ encoding: 'base64' }, { '#text': toBase64(encode(joinSheet([picture], 1, size))) });
    return element({ format: 'png', width: size, height: size }, { data });
  };
  const images = new Map(pictures.map((picture) => [picture, embed(picture)]));
  const tile = numbers.map((number) =>
    element({ id: number - 1, type: number === PIT ? 'pit' : 'wall' }, { image: images.get(pictureOf(number)) }),
  );
  const tileSize = { tilewidth: size, tileheight: size };
  const tileset = element({ firstgid: 1, name: 'Hadal', ...tileSize, tilecount: tile.length, columns: 0 }, { tile });
  return { tileset, tileSize };
}

function layerOf({ width, height, planLayer }: PlanMap, { name, visible, tiles, flips }: TileMapLayer, index: number) {
  const ids = Uint32Array.from(tiles, (tile, at) => globalIdOf(tile, flips[at]));
  const rows = Array.from({ length: height }, (_, y) => ids.subarray(y * width, (y + 1) * width).join());
  const property = element({ name: PLAN_PROPERTY, type: 'bool', value: true });
  return element(
    // XML cannot hold control characters.
    { id: index + 1, name: name.replace(/\p{Cc}/gu, ' '), width, height, visible: +visible },
    {
      ...(index === planLayer && { properties: { property } }),
      data: element({ encoding: 'csv' }, { '#text': `\n${rows.join(',\n')}\n` }),
    },
  );
}

/** Every layer, with its flips. Floor is no tile. */
export function writeTmx(map: PlanMap, pictureOf: (tile: number) => TileImage): string {
  const { width, height, layers } = map;
  const { tileset, tileSize } = tilesetOf(map, pictureOf);
  const builder = new XMLBuilder({
    ignoreAttributes: false,
    attributeNamePrefix: '@',
    suppressBooleanAttributes: false,
    suppressEmptyNode: true,
    format: true,
  });
  return builder.build({
    '?xml': element({ version: '1.0', encoding: 'UTF-8' }),
    map: element(
      { version: '1.8', orientation: 'orthogonal', width, height, ...tileSize, nextlayerid: layers.length + 1 },
      { tileset, layer: layers.map((layer, index) => layerOf(map, layer, index)) },
    ),
  });
}
