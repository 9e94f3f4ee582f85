import type { Plugin } from '../../components/plugin.js';
import { Edits, Ground, MaterialsOfGround } from '../../components/terrain.js';
import { defineSystem, resource, TICKS_PER_SECOND } from '../../src/ecs/index.js';

/** Rock that nothing reads is forgotten after about a minute. */
const ageBricks = defineSystem({
  name: 'hadal:ageBricks',
  every: 8 * TICKS_PER_SECOND,
  readOnly: true,
  run(world) {
    resource(world, Ground).bricks.age();
    resource(world, MaterialsOfGround).age();
  },
});

/** The rock, with whatever edits it has had. */
export const terrain: Plugin = { name: 'terrain', resources: [Edits], systems: [ageBricks] };
