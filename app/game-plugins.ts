import type { Plugin } from '../components/plugin.js';
import { expedition } from '../systems/expedition/plugin.js';
import { life } from '../systems/life/plugin.js';
import { rockfall } from '../systems/rockfall/plugin.js';
import { corePlugins } from './core-plugins.js';

/** What the game adds to the core. Their view halves are listed in `game/view-plugins.ts`. */
export const gamePlugins: readonly Plugin[] = [life, expedition, rockfall];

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

/** `without`, and the core and bundled plugins that need one of those, unless one of `given` takes its place. */
export function withDependents(without: readonly string[], given: readonly Plugin[]): string[] {
  const names = new Set(without);
  const isAbsent = (need: string) => names.has(need) && !given.some(({ name }) => name === need);
  // Each needs only those before it.
  for (const { name, needs = [] } of [...corePlugins, ...gamePlugins]) if (needs.some(isAbsent)) names.add(name);
  return [...names];
}
