import { checkFileSize } from '../../src/tiles/files/tile-map.js';
import { readTileMap } from '../../src/tiles/files/read-tile-map.js';
import { floorPlanOf, type FloorPlan } from '../../src/tiles/floor-plan.js';
import type { Vec3 } from '../../src/math/vector.js';
import { directionOf } from '../../systems/view/pose.js';
import type { Simulation } from '../simulation.js';

/** All in metres. */
const TILE_SIZE = 6;
/** From the submarine to the nearest wall: outside the site that is cleared, and within the headlight's reach. */
const GAP = 16;
/** From the submarine down to the floor: half the walls' height, so that it is in view and a door can be flown into. */
const DROP = 4;

function siteAhead(sim: Simulation, { width, height }: FloorPlan): Vec3 {
  const { position, yaw } = sim.submarine;
  const [aheadX, , aheadZ] = directionOf(yaw, 0);
  const toClear = (tiles: number, ahead: number) => ((tiles * TILE_SIZE) / 2 + GAP) / Math.abs(ahead);
  const distance = Math.min(toClear(width, aheadX), toClear(height, aheadZ));
  return [position[0] + aheadX * distance, position[1] - DROP, position[2] + aheadZ * distance];
}

/** Stands a tile map ahead of the submarine as a building, and gives the words that tell the player so. */
export async function placeMap(sim: Simulation, file: File): Promise<string> {
  checkFileSize(file.name, file.size);
  const map = await readTileMap(await file.arrayBuffer(), file.name);
  const plan = floorPlanOf(map);
  const { width, height, tiles, layer } = plan;
  sim.placeBuilding({ at: siteAhead(sim, plan), width, height, tiles, tileSize: TILE_SIZE });
  const source = map.layers.length > 1 ? `, from its layer “${layer}”` : '';
  return `“${file.name}” stands ahead of you: ${width} x ${height} tiles${source}. Undo (Z) removes it.`;
}
