import { showFish } from '../../systems/view/life/show-fish.js';
import { showPlants } from '../../systems/view/life/show-plants.js';
import type { ViewPlugin } from '../../systems/view/plugin.js';
import { life } from '../life-plugin.js';

export const lifeView: ViewPlugin = { ...life, systems: [...life.systems!, showFish] };

/** It changes nothing in the world, so every recording can be watched with it. */
export const plantsView: ViewPlugin = { name: 'plants', systems: [showPlants] };
