import type { Vec3 } from '../../src/math/vector.js';
import { DEFAULT_TILE_SIZE as TILE_SIZE } from '../../src/tiles/building.js';
import { readTileMap } from '../../src/tiles/files/read-tile-map.js';
import { checkFileSize } from '../../src/tiles/files/tile-map.js';
import { floorPlanOf, type FloorPlan } from '../../src/tiles/floor-plan.js';
import { InputError } from '../../src/validation/parse.js';
import { directionOf } from '../../systems/render/pose.js';
import type { Simulation } from '../simulation.js';

// All in metres.
/** From the submarine to the nearest wall: outside the site that is cleared, and within the headlight's reach. */
const GAP = 16;
/** From the submarine down to the highest floor: half the walls' height, so that a door can be flown into. */
const DROP = 4;
/** How far down a seabed is sought. */
const SOUNDING_DEPTH = 512;
/** Where it is sounded, as shares of the site's sides. */
const SOUNDINGS = [-0.4, -0.2, 0, 0.2, 0.4];

function siteAhead(sim: Simulation, { width, height }: FloorPlan): Vec3 {
  const { position, yaw } = sim.submarine;
  const [aheadX, , aheadZ] = directionOf(yaw, 0);
  const toClear = (tiles: number, ahead: number) => ((tiles * TILE_SIZE) / 2 + GAP) / Math.abs(ahead);
  const distance = Math.min(toClear(width, aheadX), toClear(height, aheadZ));
  return [position[0] + aheadX * distance, position[1] - DROP, position[2] + aheadZ * distance];
}

/** The median depth of rock under a site, so that no one peak or crack decides it. Infinite if there is no seabed. */
function soundSite(sim: Simulation, [x, y, z]: Vec3, { width, height }: FloorPlan): number {
  const depths = SOUNDINGS.flatMap((across) =>
    SOUNDINGS.map((along) => {
      const from: Vec3 = [x + across * width * TILE_SIZE, y, z + along * height * TILE_SIZE];
      return sim.raycast(from, [0, -1, 0], SOUNDING_DEPTH)?.distance ?? Infinity;
    }),
  );
  return depths.sort((a, b) => a - b)[depths.length >> 1];
}

function describePlace(depth: number): string {
  if (depth === Infinity) return 'floats ahead of you, with no seabed in reach';
  return depth < GAP ? 'stands ahead of you' : `stands on the seabed ahead, ${Math.round(DROP + depth)} m below you`;
}

/** Stands a tile map on the seabed ahead of the submarine as a building, and gives the words that tell the player so. */
export async function placeMap(sim: Simulation, file: File): Promise<string> {
  checkFileSize(file.name, file.size);
  const map = await readTileMap(await file.arrayBuffer(), file.name);
  const plan = floorPlanOf(map);
  const { width, height, tiles, layer } = plan;
  const at = siteAhead(sim, plan);
  const depth = soundSite(sim, at, plan);
  if (depth < Infinity) at[1] -= depth;
  // A paused game runs no ticks, so what waits would be neither seen nor exported.
  const built = () => (sim.step(), sim.stats().edits);
  const before = built();
  sim.placeBuilding({ at, width, height, tiles, tileSize: TILE_SIZE });
  if (built() === before) throw new InputError('this world does not allow building there');
  const source = map.layers.length > 1 ? `, from its layer “${layer}”` : '';
  return `“${file.name}” ${describePlace(depth)}: ${width} x ${height} tiles${source}. Undo removes it.`;
}
