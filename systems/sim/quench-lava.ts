import { Liquids } from '../../components/liquids.js';
import { Ground } from '../../components/terrain.js';
import { defineSystem, resource, TICKS_PER_SECOND } from '../../src/ecs/index.js';
import { spaceFor, timesFitting } from '../../src/edits/capacity.js';
import { LARGEST_SETTING, takeSetLiquid } from '../../src/liquid/quench.js';
import { applyEdit, MOST_ENTRIES } from '../actions/apply-edit.js';
import { spaceLeft } from '../actions/edit-space.js';

/** Turns lava that has sat in water long enough into rock. Once a second, so that a flow makes few edits. */
export const quenchLava = defineSystem({
  name: 'quenchLava',
  run(world) {
    if (world.tick % TICKS_PER_SECOND !== 33) return;
    // Lava whose rock the log might refuse stays liquid.
    const most = Math.floor(timesFitting(spaceFor([LARGEST_SETTING]), spaceLeft(world)) / MOST_ENTRIES);
    for (const patch of takeSetLiquid(resource(world, Liquids), resource(world, Ground), most))
      applyEdit(world, patch, 'system');
  },
});
