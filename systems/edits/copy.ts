import { Materials, MaterialsOfGround } from '../../components/terrain.js';
import { resource, type World } from '../../src/ecs/index.js';
import { copyRegion, regionSchema } from '../../src/edits/copy.js';
import type { Box } from '../../src/math/box.js';
import { parse } from '../../src/validation/parse.js';
import type { Volume } from '../../src/volumes/volume.js';

/** The rock in a box as it is now, with its materials, for a stamp in this world or another. It changes nothing. */
export const copyVolume = (world: World, box: Box): Volume =>
  copyRegion(resource(world, MaterialsOfGround), resource(world, Materials).all, parse('copy', regionSchema, box));
