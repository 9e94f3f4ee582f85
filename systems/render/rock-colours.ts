import { BaseTerrain, Materials } from '../../components/terrain.js';
import { defineResource, resource } from '../../src/ecs/index.js';
import { surfaceColours } from '../../src/terrain/surface-colours.js';

/** Gives the screen colour of the rock at a point, from its normal and the number of its material. */
export const RockColours = defineResource({
  name: 'hadal:rockColours',
  saved: false,
  create: (world) => surfaceColours(resource(world, BaseTerrain).look, resource(world, Materials).all),
});
