import { Awake, Body, RockPiece, SleepingBodies, Tether } from '../../components/body.js';
import type { Plugin } from '../../components/plugin.js';
import { query, resource, store } from '../../src/ecs/index.js';
import { DropBody, Dropped, RemoveDropped } from './drop-body.js';
import { moveBodies } from './move-bodies.js';
import { limitGuestsBodies, SpawnBody } from './spawn-body.js';
import { wakeByLiquid, wakeByRock, watchSleepers } from './wake-bodies.js';

/** Rigid bodies, which sink, float and collide. */
export const physics: Plugin = {
  name: 'physics',
  needs: ['terrain'],
  components: [Body, Awake, RockPiece, Tether, Dropped],
  systems: [wakeByLiquid, moveBodies],
  commands: [SpawnBody, DropBody, RemoveDropped],
  hooks: [wakeByRock, limitGuestsBodies],
  start: watchSleepers,
  stats(world) {
    const awakeBodies = query(world, [store(world, Awake), store(world, Body)]).length;
    return { bodies: awakeBodies + resource(world, SleepingBodies).size, awakeBodies };
  },
};
