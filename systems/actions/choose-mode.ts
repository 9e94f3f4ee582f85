import * as z from 'zod/mini';
import { Expedition, Find, LESSONS, MODES, Training } from '../../components/expedition.js';
import { defineCommand, resource, spawn, type World } from '../../src/ecs/index.js';
import { FIND_NAMES, FINDS, type FindName } from '../../src/expedition/finds.js';
import { housingFor } from '../../src/expedition/housings.js';
import { oneOf } from '../../src/validation/fields.js';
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

/** A world's first expedition lays out the finds. Sandbox leaves them where they are, asleep. */
export const ChooseMode = defineCommand({
  name: 'chooseMode',
  schema: z.strictObject({ mode: oneOf(MODES) }),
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
