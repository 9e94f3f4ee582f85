import type { Plugin } from '../components/plugin.js';
import { expedition } from '../systems/expedition/plugin.js';
import { life } from '../systems/life/plugin.js';

/** What the game adds to the core. Their view halves are listed in `game/game-views.ts`. */
export const gamePlugins: readonly Plugin[] = [life, expedition];

/**
 * `given`, and those of `gamePlugins` that a file names but `given` lacks. Each goes where the file had it,
 * because the order of plugins breaks ties in the schedule.
 */
export function withBundled(given: readonly Plugin[], named: readonly string[]): Plugin[] {
  const plugins = [...given];
  for (const bundled of gamePlugins) {
    const place = named.indexOf(bundled.name);
    if (place < 0 || plugins.some(({ name }) => name === bundled.name)) continue;
    const next = plugins.findIndex(({ name }) => named.indexOf(name) > place);
    plugins.splice(next < 0 ? plugins.length : next, 0, bundled);
  }
  return plugins;
}
