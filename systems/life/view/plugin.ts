import type { ViewPlugin } from '../../input/view-plugin.js';
import { life } from '../plugin.js';
import { showFish } from './show-fish.js';
import { showPlants } from './show-plants.js';

export const lifeView: ViewPlugin = { ...life, systems: [...life.systems!, showFish] };

/** It changes nothing in the world, so every recording can be watched with it. */
export const plantsView: ViewPlugin = { name: 'plants', needs: ['streaming'], systems: [showPlants] };
