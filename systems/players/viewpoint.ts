import { Ground } from '../../components/terrain.js';
import { resource, type World } from '../../src/ecs/index.js';
import { EditedTerrain } from '../../src/edits/edited-terrain.js';
import { along, type ReadonlyVec3, type Vec3 } from '../../src/math/vector.js';
import { DIRECTIONS } from '../../src/physics/open-water.js';
import { castRay } from '../../src/physics/raycast.js';

const UP: Vec3 = [0, 1, 0];
const SPAWN_HEIGHT = 14;
const CLEAR_AHEAD = 36;
/** Metres under the sea's surface. */
const DRAUGHT = 4;

/** A little above the ground under the recipe's spawn, with open water ahead. */
export function findViewpoint(world: World): Vec3 {
  const ground = resource(world, Ground);
  const { spawn: hint = [0, 32, 0], seaLevel = Infinity } = ground.terrain.recipe;
  const viewpoint = viewpointNear(ground, hint);
  return viewpoint[1] <= seaLevel - DRAUGHT ? viewpoint : (findSea(ground, viewpoint, seaLevel - DRAUGHT) ?? viewpoint);
}

/** The nearest wide water at a height, looking outward along eight bearings. */
function findSea(ground: EditedTerrain, [x, , z]: Vec3, height: number): Vec3 | undefined {
  const level = DIRECTIONS.filter(([, rise]) => rise === 0);
  const isWide = (point: Vec3) => [[0, -1, 0] as Vec3, ...level].every((way) => !castRay(ground, point, way, DRAUGHT));
  for (let distance = 0; distance <= 1024; distance += 16) {
    const found = level.map((way) => along([x, height, z], way, distance)).find(isWide);
    if (found) return found;
  }
  return undefined;
}

function viewpointNear(ground: EditedTerrain, hint: ReadonlyVec3): Vec3 {
  const rises = [0, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096].map((rise) => along(hint, UP, rise));
  const inWater = rises.find((point) => ground.density(...point) < 0);
  if (!inWater) return [...hint];
  const drop = castRay(ground, inWater, [0, -1, 0], 96)?.distance ?? SPAWN_HEIGHT;
  const low = along(inWater, UP, -Math.max(0, Math.round(drop - SPAWN_HEIGHT)));
  const hasView = (point: Vec3) =>
    [0, -4].every((below) => !castRay(ground, along(point, UP, below), [0, 0, -1], CLEAR_AHEAD));
  return [0, 4, 8, 12, 16, 24, 32].map((rise) => along(low, UP, rise)).find(hasView) ?? low;
}
