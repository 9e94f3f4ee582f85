// Where the sea has no surface: over a dry shaft or a quarry, or a lake in one.
import type { LiquidField } from '../field.js';
import { UNITS } from '../kinds.js';
import { type Tile } from '../tile.js';
import { TILE_SIDE } from '../working-tile.js';

/** Columns of shore that count as dry too. Rock at the waterline may be drawn a little under the sea's surface. */
export const SHORE = 3;
/** Columns along the side of a tile's map, which includes the shore around the tile. */
export const DRYNESS_SIDE = TILE_SIDE + 2 * SHORE;

/** A lake within a metre of the waterline fades into the sea's surface, so that nothing jumps when it becomes sea. */
function drynessOfColumns(field: LiquidField, tile: Tile): Uint8Array | undefined {
  const { waterline, fluids, water } = field;
  let map: Uint8Array | undefined;
  // The stack of touching layers that is being read.
  let [place, top, isHeld, lake] = [-1, 0, false, -Infinity];
  tile.forEachLayer((layer) => {
    const at = layer.x - tile.x * TILE_SIDE + SHORE + DRYNESS_SIDE * (layer.z - tile.z * TILE_SIDE + SHORE);
    if (at !== place || layer.bottom !== top) [place, isHeld, lake] = [at, false, -Infinity];
    top = layer.top;
    if (layer.bottom >= waterline) return;
    // Neither a bubble nor a slick of oil makes a hole in the sea.
    isHeld ||= layer.drift === 0 && !fluids[layer.kind].floats;
    if (layer.kind === water.index && layer.drift === 0) lake = top;
    if (!isHeld || top < waterline) return;
    map ??= new Uint8Array(DRYNESS_SIDE * DRYNESS_SIDE);
    map[at] = Math.min(255, (255 * Math.abs(waterline - lake)) / UNITS);
  });
  return map;
}

/** For each column, x fastest: 0 where the sea has its surface, up to 255 where it has none. Undefined if all is sea. */
export function mapDryness(field: LiquidField, tile: Tile): Uint8Array | undefined {
  const columns = drynessOfColumns(field, tile);
  if (!columns) return undefined;
  const map = columns.slice();
  const [left, back, cell] = [tile.x * TILE_SIDE - SHORE, tile.z * TILE_SIDE - SHORE, field.waterline / UNITS - 1];
  for (let at = 0; at < map.length; at++) {
    if (columns[at] > 0) continue;
    const [x, z] = [at % DRYNESS_SIDE, Math.floor(at / DRYNESS_SIDE)];
    let driest = 0;
    for (let row = Math.max(0, z - SHORE); row <= Math.min(DRYNESS_SIDE - 1, z + SHORE); row++) {
      for (let near = Math.max(0, x - SHORE); near <= Math.min(DRYNESS_SIDE - 1, x + SHORE); near++)
        driest = Math.max(driest, columns[near + DRYNESS_SIDE * row]);
    }
    if (driest > 0 && field.rock.sample(left + x, cell, back + z) >= 0) map[at] = driest;
  }
  return map;
}
