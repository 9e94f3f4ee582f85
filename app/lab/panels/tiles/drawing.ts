// The editor's map. Nothing here changes one in place, so that earlier ones can be kept for undo.
import { planMapOf, type PlanMap } from '../../../../src/tiles/floor-plan.js';
import type { TileGrid } from '../../../../src/tiles/grid.js';

/** In tiles from the map's top-left corner. */
export type Point = readonly [x: number, y: number];

export function mapOf({ width, height, tiles }: TileGrid): PlanMap {
  const layer = { name: 'tiles', visible: true, tiles: Int32Array.from(tiles), flips: new Uint8Array(tiles.length) };
  return planMapOf({ format: 'rows', width, height, origin: [0, 0], layers: [layer] });
}

export const isOnMap = ({ width, height }: PlanMap, [x, y]: Point): boolean =>
  x >= 0 && y >= 0 && x < width && y < height;

/** Paints the tiles under a line. Gives the same map if none changes. */
export function paintLine(map: PlanMap, from: Point, to: Point, tile: number, flip: number): PlanMap {
  const layer = map.layers[map.planLayer];
  const steps = Math.ceil(2 * Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]))) || 1;
  const changed = [];
  for (let step = 0; step <= steps; step++) {
    const [x, y] = [0, 1].map((axis) => Math.floor(from[axis] + ((to[axis] - from[axis]) * step) / steps));
    const at = x + y * map.width;
    if (isOnMap(map, [x, y]) && (layer.tiles[at] !== tile || layer.flips[at] !== flip)) changed.push(at);
  }
  if (changed.length === 0) return map;
  const [tiles, flips] = [layer.tiles.slice(), layer.flips.slice()];
  for (const at of changed) [tiles[at], flips[at]] = [tile, flip];
  return { ...map, layers: map.layers.with(map.planLayer, { ...layer, tiles, flips }) };
}
