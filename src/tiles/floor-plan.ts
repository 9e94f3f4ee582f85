// Decides what of a player's map is wall, floor and pit.
import { InputError } from '../validation/parse.js';
import { FLOOR, MAX_BUILDING_TILES, PIT, WALL } from './building.js';
import type { TileMap, TileMapLayer } from './files/tile-map.js';

/** One layer of a map as a building: 0 is floor, 2 is a pit, and the rest are walls. */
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
function crop(source: TileMapLayer, mapWidth: number) {
  const all = source.tiles;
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
  return { source, left, top, width, height, filled, hasGaps: filled < width * height, tileAt };
}

type Cropped = ReturnType<typeof crop>;

/** Best first: named as walls, even if hidden; visible; with gaps, since ground has none; with most tiles. */
function compareLayers(a: Cropped, b: Cropped): number {
  const isWalls = ({ source }: Cropped) => +/wall|colli|solid|obstacle/i.test(source.name);
  return (
    isWalls(b) - isWalls(a) || +b.source.visible - +a.source.visible || +b.hasGaps - +a.hasGaps || b.filled - a.filled
  );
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

/** Tiled's CSV export writes -1 for no tile and counts tiles from 0. */
export const isTiledCsv = ({ format, layers }: TileMap): boolean => format === 'rows' && layers[0].tiles.includes(-1);

/** Such rows become the Tiled map that they were. */
function restoreTiledCsv(map: TileMap): TileMap {
  if (!isTiledCsv(map)) return map;
  const [layer] = map.layers;
  return { ...map, format: 'tiled', layers: [{ ...layer, tiles: layer.tiles.map((tile) => tile + 1) }] };
}

/** Undefined if there is nothing to build. */
function chooseLayer({ layers, planLayer, width }: TileMap): Cropped | undefined {
  return (planLayer === undefined ? layers : [layers[planLayer]])
    .map((layer) => crop(layer, width))
    .filter(({ filled }) => filled > 0)
    .sort(compareLayers)[0];
}

/** Gives what each of a layer's numbers builds. In a map drawn in Tiled, 2 is a tile like any other. */
function rulesFor({ format, planLayer }: TileMap, layer: Cropped): (tile: number) => number {
  const isTiled = format === 'tiled' && planLayer === undefined;
  const floorTile = isTiled && layer.filled > 0 && !layer.hasGaps ? guessFloorTile(layer) : undefined;
  return (tile) => (!isFilled(tile) || tile === floorTile ? FLOOR : tile === PIT && !isTiled ? PIT : WALL);
}

/** The floor plan, and the column and row of the map at which it starts. */
export function locateFloorPlan(given: TileMap): { plan: FloorPlan; left: number; top: number } {
  if (isTiledCsv(given) && given.layers[0].tiles.includes(0) && given.layers[0].tiles.some(isFilled)) {
    throw new InputError(
      "the map holds both -1 and 0, so 0 could be floor or, as in Tiled's CSV export, a wall; " +
        'expected only one of them for floor, or the map as TMX',
    );
  }
  const map = restoreTiledCsv(given);
  const layer = chooseLayer(map);
  if (!layer) throw new InputError('the map is empty; expected at least one tile above 0');
  const { width, height, left, top, source } = layer;
  if (Math.max(width, height) > MAX_BUILDING_TILES) {
    throw new InputError(
      `the map is too large: ${width} x ${height} tiles without its empty margins, ` +
        `and a building can be at most ${MAX_BUILDING_TILES} x ${MAX_BUILDING_TILES}`,
    );
  }
  const build = rulesFor(map, layer);
  const tiles = new Uint8Array(width * height).map((_, index) => build(layer.tileAt(index)));
  return { plan: { width, height, tiles, layer: source.name }, left, top };
}

/** One layer without its empty margins. */
export const floorPlanOf = (map: TileMap): FloorPlan => locateFloorPlan(map).plan;

/** A map that leaves nothing to guess: in every layer 0 is floor, 2 a pit and any higher number a wall. */
export type PlanMap = TileMap & { planLayer: number };

function renumberLayer(map: TileMap, layer: TileMapLayer): TileMapLayer {
  const build = rulesFor(map, crop(layer, map.width));
  const walls = new Set(layer.tiles.filter((tile) => build(tile) === WALL));
  let spare = WALL;
  while (spare === PIT || walls.has(spare)) spare++;
  const tiles = layer.tiles.map((tile) => (build(tile) !== WALL ? build(tile) : tile === PIT ? spare : tile));
  return { ...layer, tiles, flips: layer.flips.map((flips, at) => (tiles[at] === FLOOR ? 0 : flips)) };
}

/**
 * Settles the guesses once, so that an edit to one tile cannot change what the others build. Floor becomes 0. Walls keep
 * their numbers, but for a wall numbered 2, which takes the lowest that is free.
 */
export function planMapOf(given: TileMap): PlanMap {
  const map = restoreTiledCsv(given);
  const { width, height, layers } = map;
  return {
    format: 'tiled',
    width,
    height,
    origin: [0, 0],
    layers: layers.map((layer) => renumberLayer(map, layer)),
    planLayer: map.planLayer ?? layers.indexOf(chooseLayer(map)?.source ?? layers[0]),
  };
}
