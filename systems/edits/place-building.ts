import * as z from 'zod/mini';
import { hardEdit, type Edit } from '../../src/edits/edit.js';
import { materialName } from '../../src/materials/material.js';
import { perAxis } from '../../src/math/vector.js';
import {
  Building,
  DEFAULT_TILE_SIZE,
  DEFAULT_WALL_HEIGHT,
  MAX_BUILDING_TILES,
  MAX_TILE_SIZE,
  MAX_WALL_HEIGHT,
  MIN_TILE_SIZE,
  packPlan,
} from '../../src/tiles/building.js';
import { position, wholeNumberIn, withDefault } from '../../src/validation/fields.js';
import { defineEditCommand } from './commands.js';

const side = wholeNumberIn(1, MAX_BUILDING_TILES);
const isList = (value: unknown) => Array.isArray(value) || ArrayBuffer.isView(value);

const buildingRequest = z
  .strictObject({
    /** The middle of the floor. */
    at: position,
    width: side,
    height: side,
    /** Rows from the top, which lies toward -z. 0 is floor, 2 a pit, and any other number a wall. */
    tiles: z.custom<ArrayLike<number>>(isList, { error: 'a list of tile numbers' }),
    tileSize: withDefault(wholeNumberIn(MIN_TILE_SIZE, MAX_TILE_SIZE), DEFAULT_TILE_SIZE),
    wallHeight: withDefault(wholeNumberIn(1, MAX_WALL_HEIGHT), DEFAULT_WALL_HEIGHT),
    material: withDefault(materialName, 'chalk'),
  })
  .check(
    z.refine(
      ({ width, height, tiles }) => tiles.length === width * height && Array.from(tiles).every(Number.isInteger),
      {
        path: ['tiles'],
        error: 'width times height whole numbers',
      },
    ),
  );

/** A tile map to build as one stroke. 0 is floor, 2 is a pit, and the rest are walls; `at` is the middle of the floor. */
export type BuildingRequest = z.input<typeof buildingRequest>;

/** Stands a tile map in the world as a building, clearing its site. It is one stroke. */
export const PlaceBuilding = defineEditCommand({
  name: 'placeBuilding',
  schema: buildingRequest,
  editsFor({ at, material, ...plan }, materials) {
    const { min, max } = new Building(plan).bounds;
    // Flat faces lie between samples.
    const middle = perAxis((axis) => Math.floor(at[axis]) + 0.5);
    const edit: Edit = {
      ...hardEdit('build', middle, middle, 0, materials.numberOf(material, 'placeBuilding')),
      shape: 'box',
      reach: perAxis((axis) => Math.max(-min[axis], max[axis])),
      patch: packPlan(plan),
    };
    return [edit];
  },
});
