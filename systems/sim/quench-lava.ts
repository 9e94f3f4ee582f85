import { Liquids } from '../../components/liquids.js';
import { Ground } from '../../components/terrain.js';
import { defineSystem, resource, TICKS_PER_SECOND } from '../../src/ecs/index.js';
import { takeSetLiquid } from '../../src/liquid/quench.js';
import { applyEdit } from '../actions/apply-edit.js';

/** Turns lava that has sat in water long enough into rock. Once a second, so that a flow makes few edits. */
export const quenchLava = defineSystem({
  name: 'quenchLava',
  run(world) {
    if (world.tick % TICKS_PER_SECOND !== 33) return;
    for (const patch of takeSetLiquid(resource(world, Liquids), resource(world, Ground)))
      applyEdit(world, patch, 'system');
  },
});
