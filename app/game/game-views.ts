import { expeditionView } from '../../systems/expedition/view/plugin.js';
import type { ViewPlugin } from '../../systems/input/view-plugin.js';
import { lifeView, plantsView } from '../../systems/life/view/plugin.js';
import { gamePlugins } from '../game-plugins.js';
import { pluginsOfRecording } from '../saves/read-file.js';
import type { WorldOptions } from './open-world.js';

/** Each of `gamePlugins` with its view half, under the same name and in the same order; then what is only for show. */
const gameViews: readonly ViewPlugin[] = [lifeView, expeditionView, plantsView];

/**
 * The bundled plugins, then the caller's. One of the caller's with a bundled name takes that one's place.
 * A recording gets only those that it was made with, since any other would change what happens.
 */
export function withGamePlugins(plugins: readonly ViewPlugin[] = [], recording?: WorldOptions['recording']) {
  const recorded = recording === undefined ? undefined : pluginsOfRecording(recording);
  const own = plugins.filter((plugin) => !gamePlugins.includes(plugin));
  const isWanted = ({ name }: ViewPlugin) =>
    !own.some((plugin) => plugin?.name === name) &&
    (!recorded || recorded.includes(name) || !gamePlugins.some((plugin) => plugin.name === name));
  return [...gameViews.filter(isWanted), ...own];
}
