import {
  defineCommand,
  edit,
  hasRockOf,
  InputError,
  pour,
  raycast,
  resource,
  schemas,
  seaLevelOf,
  spawn,
  Transform,
  z,
  type World,
} from '../public.js';
import { Expedition, Find, LESSONS, MODES, Training } from './components.js';
import { FIND_NAMES, FINDS, type FindName } from './find-plans.js';
import { housingFor } from './housings.js';

/** Metres searched for a wall to set a find in. */
const WALL_SEARCH = 96;

function layOut(world: World, name: FindName): void {
  const plan = FINDS[name];
  const wall = plan.toward && raycast(world, plan.at, plan.toward, WALL_SEARCH);
  const [x, y, z] = wall?.point ?? plan.at;
  const housing = housingFor(plan, [x, y, z]);
  for (const request of housing.edits) edit(world, request);
  if (housing.pour) pour(world, housing.pour);
  spawn(world, [Find, { name }], [Transform, { x, y, z }]);
}

/** The finds and the way down are places in `ocean`, and the hull's ratings are depths under its surface. */
function checkIsOcean(world: World): void {
  if (!hasRockOf(world, 'ocean')) {
    throw new InputError('chooseMode: an expedition is asked for in another terrain; expected "ocean"');
  }
  const seaLevel = seaLevelOf(world);
  if (seaLevel !== 0) throw new InputError(`chooseMode: seaLevel is ${seaLevel}; expected 0 for an expedition`);
}

/** A world's first expedition lays out the finds. Sandbox leaves them where they are, asleep. */
export const ChooseMode = defineCommand({
  name: 'chooseMode',
  schema: z.strictObject({ mode: schemas.oneOf(MODES) }),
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
