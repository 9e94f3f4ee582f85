import type { GameOptions } from '../game/index.js';

/** Added to every world that the page makes, loads or watches. */
export const pagePlugins: GameOptions['plugins'] = [];
