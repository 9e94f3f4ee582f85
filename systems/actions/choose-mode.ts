import * as z from 'zod/mini';
import { Expedition, Find, LESSONS, MODES, Training } from '../../components/expedition.js';
import { BaseTerrain } from '../../components/terrain.js';
import { defineCommand, resource, spawn, type World } from '../../src/ecs/index.js';
import { FIND_NAMES, FINDS, type FindName } from '../../src/expedition/finds.js';
import { housingFor } from '../../src/expedition/housings.js';
import { shapeOf } from '../../src/terrain/identity.js';
import { ocean } from '../../src/terrain/ocean.js';
import { parseRecipe } from '../../src/terrain/recipe.js';
import { oneOf } from '../../src/validation/fields.js';
import { InputError, refuse } from '../../src/validation/parse.js';
import { edit } from './apply-edit.js';
import { pour } from './liquids.js';
import { raycast } from './raycast.js';

/** Metres searched for a wall to set a find in. */
const WALL_SEARCH = 96;

function layOut(world: World, name: FindName): void {
  const plan = FINDS[name];
  const wall = plan.toward && raycast(world, plan.at, plan.toward, WALL_SEARCH);
  const [x, y, z] = wall?.point ?? plan.at;
  const housing = housingFor(plan, [x, y, z]);
  for (const request of housing.edits) edit(world, request);
  if (housing.pour) pour(world, housing.pour);
  spawn(world, [Find, { name, x, y, z }]);
}

/** The finds and the way down are places in `ocean`, and the hull's ratings are depths under its surface. */
function checkIsOcean(world: World): void {
  const { recipe } = resource(world, BaseTerrain);
  if (shapeOf(recipe) !== shapeOf(parseRecipe(ocean, []))) {
    throw new InputError('chooseMode: an expedition is asked for in another terrain; expected "ocean"');
  }
  if (recipe.seaLevel !== ocean.seaLevel) {
    refuse('chooseMode', 'seaLevel', recipe.seaLevel, `${ocean.seaLevel} for an expedition`);
  }
}

/** A world's first expedition lays out the finds. Sandbox leaves them where they are, asleep. */
export const ChooseMode = defineCommand({
  name: 'chooseMode',
  schema: z.strictObject({ mode: oneOf(MODES) }),
  check(world, { mode }) {
    if (mode === 'expedition' && resource(world, Expedition).begunAt === undefined) checkIsOcean(world);
  },
  apply(world, { mode }) {
    const expedition = resource(world, Expedition);
    expedition.mode = mode;
    if (mode !== 'expedition' || expedition.begunAt !== undefined) return;
    expedition.begunAt = world.tick;
    for (const name of FIND_NAMES) layOut(world, name);
  },
});

export const SkipLessons = defineCommand({
  name: 'skipLessons',
  schema: z.optional(z.strictObject({})),
  apply: (world) => void (resource(world, Training).step = LESSONS.length),
});
