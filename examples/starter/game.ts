import { steering, type SimulationOptions } from 'hadal';
import { eels } from './eel.js';
import { mining } from './mining.js';
import { seabed } from './terrain.js';

/** The whole game but its view. The page and the tests both start from this. */
export const cobaltRun = {
  seed: 7,
  terrain: seabed,
  spawn: [0, 8, 6],
  plugins: [steering, mining, eels],
  // The page would add Hadal's own game, and falling rock, which would count as mined.
  without: ['expedition', 'rockfall'],
} satisfies SimulationOptions;
