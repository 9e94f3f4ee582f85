import { AddedShoals, countFish, Shoals } from '../components/fish.js';
import type { Plugin } from '../src/ecs/index.js';
import { AddShoal } from '../systems/actions/add-shoal.js';
import { stockFish } from '../systems/sim/stock-fish.js';
import { swimFish } from '../systems/sim/swim-fish.js';

/** Shoals of fish. Plants are only for show, so they are the view's. */
export const life: Plugin = {
  name: 'life',
  resources: [Shoals, AddedShoals],
  systems: [stockFish, swimFish],
  commands: [AddShoal],
  stats: (world) => ({ fish: countFish(world) }),
};
