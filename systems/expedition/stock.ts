import { defineSystem, resource } from '../public.js';
import { Expedition } from './components.js';
import { stockCreatures } from './creatures/live.js';
import { placeSights } from './sights.js';

/** Places the creatures and sights, once. They change no rock, so an expedition from an earlier release gets them too. */
export const stockOcean = defineSystem({
  name: 'hadal:stockOcean',
  run(world) {
    const expedition = resource(world, Expedition);
    if (expedition.mode !== 'expedition' || expedition.isStocked) return;
    expedition.isStocked = true;
    stockCreatures(world);
    placeSights(world);
  },
});
