import { defineSystem, query, resource, store } from '../public.js';
import { Expedition } from './components.js';
import { Den } from './creatures/eel.js';
import { stockCreatures } from './creatures/live.js';
import { layOutOpenTroves } from './finds/open-troves.js';
import { placeSights } from './sights.js';

/** Places the creatures and sights, once. They change no rock, so an expedition from an earlier release gets them too. */
export const stockOcean = defineSystem({
  name: 'hadal:stockOcean',
  run(world) {
    const expedition = resource(world, Expedition);
    if (expedition.mode !== 'expedition' || expedition.isStocked) return;
    expedition.isStocked = true;
    // Only such an expedition has no den, and no troves.
    if (query(world, [store(world, Den)]).length === 0) layOutOpenTroves(world);
    stockCreatures(world);
    placeSights(world);
  },
});
