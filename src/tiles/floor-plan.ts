// Decides what of a player's map is wall, floor and pit.
import { InputError } from '../validation/parse.js';
import { FLOOR, MAX_BUILDING_TILES, PIT, WALL } from './building.js';
import type { TileMap, TileMapLayer } from './files/tile-map.js';

export interface FloorPlan {
  width: number;
  height: number;
  /** As `placeBuilding` takes them. */
  tiles: Uint8Array;
  /** The name of the layer that it was made from. */
  layer: string;
}

const isFilled = (tile: number): boolean => tile > 0;

/** The smallest rectangle that holds every tile of a layer that has some. */
function crop({ name, visible, tiles: all }: TileMapLayer, mapWidth: number) {
  let [left, top, right, bottom] = [Infinity, Infinity, 0, 0];
  let filled = 0;
  for (let at = 0; at < all.length; at++) {
    if (!isFilled(all[at])) continue;
    filled++;
    left = Math.min(left, at % mapWidth);
    right = Math.max(right, at % mapWidth);
    bottom = Math.floor(at / mapWidth);
    top = Math.min(top, bottom);
  }
  const [width, height] = [right - left + 1, bottom - top + 1];
  const tileAt = (index: number) => all[left + (index % width) + (top + Math.floor(index / width)) * mapWidth];
  return { name, visible, width, height, filled, hasGaps: filled < width * height, tileAt };
}

type Cropped = ReturnType<typeof crop>;

/** Best first: named as walls, even if hidden; visible; with gaps, since ground has none; with most tiles. */
function compareLayers(a: Cropped, b: Cropped): number {
  const isWalls = ({ name }: Cropped) => +/wall|colli|solid|obstacle/i.test(name);
  return isWalls(b) - isWalls(a) || +b.visible - +a.visible || +b.hasGaps - +a.hasGaps || b.filled - a.filled;
}

/** For a layer with no gaps, guesses the floor's tile: the one most common inside relative to the border. */
function guessFloorTile({ width, height, tileAt }: Cropped): number | undefined {
  const inside = Math.max(width - 2, 0) * Math.max(height - 2, 0);
  const insideScores = new Map<number, number>();
  for (let index = 0; index < width * height; index++) {
    const [x, y] = [index % width, Math.floor(index / width)];
    const isInside = x > 0 && y > 0 && x < width - 1 && y < height - 1;
    const share = isInside ? 1 / inside : -1 / (width * height - inside);
    insideScores.set(tileAt(index), (insideScores.get(tileAt(index)) ?? 0) + share);
  }
  return insideScores.size > 1 ? [...insideScores].sort((a, b) => b[1] - a[1])[0][0] : undefined;
}

/** Tiled's CSV export writes -1 for no tile and counts tiles from 0. Such rows become the Tiled map that they were. */
function restoreTiledExport(map: TileMap): TileMap {
  const [layer] = map.layers;
  if (map.format === 'tiled' || !layer.tiles.includes(-1)) return map;
  if (layer.tiles.includes(0) && layer.tiles.some(isFilled)) {
    throw new InputError(
      "the map holds both -1 and 0, so 0 could be floor or, as in Tiled's CSV export, a wall; " +
        'expected only one of them for floor, or the map as TMX',
    );
  }
  return { ...map, format: 'tiled', layers: [{ ...layer, tiles: layer.tiles.map((tile) => tile + 1) }] };
}

/** One layer without its empty margins. Only plain rows have pits: in a Tiled map, 2 is a tile like any other. */
export function floorPlanOf(given: TileMap): FloorPlan {
  const map = restoreTiledExport(given);
  const [layer] = map.layers
    .filter(({ tiles }) => tiles.some(isFilled))
    .map((each) => crop(each, map.width))
    .sort(compareLayers);
  if (!layer) throw new InputError('the map is empty; expected at least one tile above 0');
  const { width, height, name } = layer;
  if (Math.max(width, height) > MAX_BUILDING_TILES) {
    throw new InputError(
      `the map is too large: ${width} x ${height} tiles without its empty margins, ` +
        `and a building can be at most ${MAX_BUILDING_TILES} x ${MAX_BUILDING_TILES}`,
    );
  }
  const isTiled = map.format === 'tiled';
  const floorTile = isTiled && !layer.hasGaps ? guessFloorTile(layer) : undefined;
  const tiles = new Uint8Array(width * height).map((_, index) => {
    const tile = layer.tileAt(index);
    if (!isFilled(tile) || tile === floorTile) return FLOOR;
    return tile === PIT && !isTiled ? PIT : WALL;
  });
  return { width, height, tiles, layer: name };
}
