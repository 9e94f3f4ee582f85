import { resource } from '../../../src/ecs/index.js';
import type { ViewPlugin } from '../../input/view-plugin.js';
import { life } from '../plugin.js';
import { PlantKinds } from './plant-kinds.js';
import { showFish } from './show-fish.js';
import { showPlants } from './show-plants.js';

export const lifeView: ViewPlugin = { ...life, systems: [...life.systems!, showFish] };

/** It changes nothing in the world, so every recording can be watched with it. */
export const plantsView: ViewPlugin = {
  name: 'plants',
  needs: ['streaming'],
  systems: [showPlants],
  // A faulty plant is refused at once.
  start: (world) => void resource(world, PlantKinds),
};
