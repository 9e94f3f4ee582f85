import {
  defineCommand,
  findPlayer,
  hasRockOf,
  InputError,
  resource,
  schemas,
  seaLevelOf,
  store,
  z,
  type World,
} from '../public.js';
import { buildMoonPool } from './base/outposts.js';
import { Expedition, LESSONS, MODES, Training } from './components.js';
import { digDen } from './creatures/eel.js';
import { layOutFinds, layOutTroves } from './finds/lay-out.js';

/** The finds and the way down are places in `ocean`, and the hull's ratings are depths under its surface. */
function checkIsOcean(world: World): void {
  if (!hasRockOf(world, 'ocean')) {
    throw new InputError('chooseMode: an expedition is asked for in another terrain; expected "ocean"');
  }
  const seaLevel = seaLevelOf(world);
  if (seaLevel !== 0) throw new InputError(`chooseMode: seaLevel is ${seaLevel}; expected 0 for an expedition`);
}

/** A world's first expedition builds its sites. Sandbox leaves them where they are, asleep. */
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
    buildMoonPool(world);
    layOutFinds(world);
    layOutTroves(world, digDen(world));
  },
});

/** The command that ends its sender's opening lessons. */
export const SkipLessons = defineCommand({
  name: 'skipLessons',
  schema: z.optional(z.strictObject({})),
  apply(world) {
    const player = findPlayer(world);
    if (player !== undefined) store(world, Training).step[player] = LESSONS.length;
  },
});
