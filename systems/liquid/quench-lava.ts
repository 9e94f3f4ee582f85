import { Liquids } from '../../components/liquid.js';
import { Materials } from '../../components/terrain.js';
import { defineSystem, resource, TICKS_PER_SECOND } from '../../src/ecs/index.js';
import { spaceFor, timesFitting } from '../../src/edits/capacity.js';
import { LARGEST_QUENCH_EDIT, takeCooledLiquid } from '../../src/liquid/quench.js';
import { applyEdit } from '../edits/apply-edit.js';
import { spaceLeft } from '../edits/edit-space.js';

/** Entries that a patch may add to the log: itself, and a tunnel and a hollow for a hull that it buries. */
const MOST_ENTRIES = 3;

/** Turns lava that has sat in water long enough into rock. Once a second, so that a flow makes few edits. */
export const quenchLava = defineSystem({
  name: 'quenchLava',
  every: TICKS_PER_SECOND,
  staggered: true,
  run(world) {
    // Lava whose rock the log might refuse stays liquid.
    const most = Math.floor(timesFitting(spaceFor([LARGEST_QUENCH_EDIT]), spaceLeft(world)) / MOST_ENTRIES);
    for (const patch of takeCooledLiquid(
      resource(world, Liquids),

      resource(world, Materials),
      most,
    ))
      applyEdit(world, patch);
  },
});
