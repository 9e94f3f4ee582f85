import type { Plugin } from '../../components/plugin.js';
import { resource } from '../../src/ecs/index.js';
import { AddShoal } from './commands.js';
import { AddedShoals, AllSpecies, countFish, Shoal } from './components.js';
import { stockFish } from './stock-fish.js';
import { swimFish } from './swim-fish.js';

/** Shoals of fish. Plants are only for show, so they are the view's. */
export const life: Plugin = {
  name: 'life',
  needs: ['terrain'],
  components: [Shoal],
  resources: [AddedShoals],
  systems: [stockFish, swimFish],
  commands: [AddShoal],
  // A faulty species is refused at once, and not when a shoal first needs it.
  start: (world) => void resource(world, AllSpecies),
  stats: (world) => ({ fish: countFish(world) }),
};
