import type { Plugin } from '../../components/plugin.js';
import { AddShoal } from './commands.js';
import { AddedShoals, countFish, Shoal } from './components.js';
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
  stats: (world) => ({ fish: countFish(world) }),
};
