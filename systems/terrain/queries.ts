import { BaseTerrain, Edits, Ground, Materials, MaterialsOfGround, RockSurface } from '../../components/terrain.js';
import { isDeclared, resource, type World } from '../../src/ecs/index.js';
import type { Material, MaterialName } from '../../src/materials/material.js';
import type { Box } from '../../src/math/box.js';
import type { ReadonlyVec3 } from '../../src/math/vector.js';
import { castRay, type RayHit } from '../../src/physics/raycast.js';
import { shapeOf } from '../../src/terrain/identity.js';
import { presets, type PresetName } from '../../src/terrain/presets.js';
import { parseRecipe } from '../../src/terrain/recipe.js';
import { WORLD_REACH } from '../../src/validation/fields.js';
import { refuse } from '../../src/validation/parse.js';

/** Where a ray met the triangles that are drawn at full detail. */
export interface RockHit extends RayHit {
  readonly material: MaterialName;
}

const MAX_RAY_LENGTH = 4096;
/** Metres. The rock that a distance may read grows with the cube of this. */
const MAX_ROCK_DISTANCE = 64;
/** Queries may look a little past the edge of the world, as a submarine there does. */
const QUERY_REACH = WORLD_REACH + 2 * MAX_RAY_LENGTH;

/** Queries are too hot for a schema. */
function checkCoordinate(place: string, field: string, value: number): void {
  if (typeof value !== 'number' || !(Math.abs(value) <= QUERY_REACH)) {
    refuse(place, field, value, `a number from ${-WORLD_REACH} to ${WORLD_REACH}`);
  }
}

export function checkPoint(place: string, x: number, y: number, z: number): void {
  checkCoordinate(place, 'x', x);
  checkCoordinate(place, 'y', y);
  checkCoordinate(place, 'z', z);
}

function checkVector(field: string, vector: ReadonlyVec3): void {
  if (vector?.length !== 3) refuse('raycast', field, vector, 'three numbers, [x, y, z]');
  vector.forEach((part, axis) => checkCoordinate('raycast', `${field}[${axis}]`, part));
}

/** Trilinear, in the terrain's units, clamped. Rock is zero or more. */
export function densityAt(world: World, x: number, y: number, z: number): number {
  checkPoint('density', x, y, z);
  return resource(world, Ground).density(x, y, z);
}

/** Metres to the surface that is drawn, negative in rock. Where none is nearer, it gives `maxDistance`, with that sign. */
export function distanceToRock(world: World, x: number, y: number, z: number, maxDistance = 16): number {
  checkPoint('distanceToRock', x, y, z);
  if (typeof maxDistance !== 'number' || !(maxDistance > 0 && maxDistance <= MAX_ROCK_DISTANCE)) {
    refuse('distanceToRock', 'maxDistance', maxDistance, `a number above 0 and at most ${MAX_ROCK_DISTANCE}`);
  }
  return resource(world, RockSurface).signedDistance(x, y, z, maxDistance);
}

/** The world's materials, by their numbers in meshes and events. */
export const materialsOf = (world: World): readonly Material[] => resource(world, Materials).all;

const nameAt = (world: World, point: ReadonlyVec3): MaterialName =>
  materialsOf(world)[resource(world, MaterialsOfGround).at(point)[0]].name;

/** What the rock at a point is made of. Undefined outside rock. */
export function materialAt(world: World, x: number, y: number, z: number): MaterialName | undefined {
  checkPoint('materialAt', x, y, z);
  return resource(world, Ground).density(x, y, z) >= 0 ? nameAt(world, [x, y, z]) : undefined;
}

/** The first rock along a ray, or undefined. From inside rock, the hit is at distance 0. */
export function raycast(
  world: World,
  from: ReadonlyVec3,
  direction: ReadonlyVec3,
  maxDistance = 256,
): RockHit | undefined {
  checkVector('from', from);
  checkVector('direction', direction);
  if (direction.every((part) => Math.abs(part) < 1e-100))
    refuse('raycast', 'direction', direction, 'a direction other than [0, 0, 0]');
  if (!(maxDistance >= 0 && maxDistance <= MAX_RAY_LENGTH)) {
    refuse('raycast', 'maxDistance', maxDistance, `a number from 0 to ${MAX_RAY_LENGTH}`);
  }
  const hit = castRay(resource(world, Ground), from, direction, maxDistance);
  return hit && { ...hit, material: nameAt(world, hit.point) };
}

/** Samples a box now, if the terrain is a user's function, so that one that throws does so before any state changes. */
export function checkTerrainIn(world: World, box: Box): void {
  if (!resource(world, BaseTerrain).isPortable && isDeclared(world, Edits)) resource(world, Ground).prefetch(box);
}

/** Undefined where all is sea. */
export const seaLevelOf = (world: World): number | undefined => resource(world, BaseTerrain).seaLevel;

/** Whether the world's rock, before any edit, is a preset's. */
export const hasRockOf = (world: World, preset: PresetName): boolean =>
  shapeOf(resource(world, BaseTerrain).recipe) === shapeOf(parseRecipe(presets[preset], []));

/** The seed that the world was made with, as `zoneAt` takes it. */
export const seedOf = (world: World): number => resource(world, BaseTerrain).seed;
