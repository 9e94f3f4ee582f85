import {
  HULL_RADIUS,
  PlayerHull,
  playerOf,
  positionOf,
  setPosition,
  setVelocity,
  Submarine,
} from '../../components/submarine.js';
import { Ground } from '../../components/terrain.js';
import { resource, store, type World } from '../../src/ecs/index.js';
import { hardEdit } from '../../src/edits/edit.js';
import type { EditedTerrain } from '../../src/edits/edited-terrain.js';
import { NO_STROKE } from '../../src/edits/log.js';
import { along, type ReadonlyVec3, type Vec3 } from '../../src/math/vector.js';
import { DIRECTIONS, findOpenWater } from '../../src/physics/open-water.js';
import { castRay } from '../../src/physics/raycast.js';
import { logEdit } from './change-terrain.js';

/** Metres that the submarine is moved, at most, to get it out of rock. */
const RESCUE_DISTANCE = 64;
/** Of a hole made for the submarine, in metres. */
export const POCKET_RADIUS = HULL_RADIUS + 1;

/**
 * Puts the submarine, at rest, in the open water nearest to the first of these places that has any near it. Failing
 * all, it hollows out the first; or, if the edit log is full, leaves the submarine where it is.
 */
export function placeSubmarine(world: World, ...places: ReadonlyVec3[]): void {
  const ground = resource(world, Ground);
  let found: ReadonlyVec3 | undefined;
  for (const place of places) found ??= findOpenWater(ground, resource(world, PlayerHull), place, RESCUE_DISTANCE);
  if (!found && !logEdit(world, hardEdit('carve', places[0], places[0], POCKET_RADIUS), 'system', NO_STROKE)) return;
  setPosition(world, found ?? places[0]);
  setVelocity(world, [0, 0, 0]);
  const { previousX, previousY, previousZ } = store(world, Submarine);
  const player = playerOf(world);
  [previousX[player], previousY[player], previousZ[player]] = positionOf(world);
}

/** Does nothing unless the hull is in rock. */
export function freeSubmarine(world: World, ...otherPlaces: ReadonlyVec3[]): void {
  const position = positionOf(world);
  if (!resource(world, PlayerHull).fits(position)) placeSubmarine(world, position, ...otherPlaces);
}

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
