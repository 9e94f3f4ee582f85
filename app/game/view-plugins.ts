import * as z from 'zod/mini';
import type { Plugin } from '../../components/plugin.js';
import { parse } from '../../src/validation/parse.js';
import { audio } from '../../systems/audio/plugin.js';
import { charactersView } from '../../systems/characters/view/plugin.js';
import { editsView } from '../../systems/edits/view/plugin.js';
import { volumesView } from '../../systems/edits/view/volume-tools.js';
import { expeditionView } from '../../systems/expedition/view/plugin.js';
import { gatherViews } from '../../systems/input/gather-views.js';
import { createInputPlugin } from '../../systems/input/plugin.js';
import type { ViewPlugin } from '../../systems/input/view-plugin.js';
import { lifeView, plantsView } from '../../systems/life/view/plugin.js';
import { createLiquidView, pumpView } from '../../systems/liquid/view/plugin.js';
import { physicsView } from '../../systems/physics/view/plugin.js';
import { playersView } from '../../systems/players/view/plugin.js';
import { createRenderPlugin } from '../../systems/render/plugin.js';
import type { StageOptions } from '../../systems/render/stage.js';
import { rockfallView } from '../../systems/rockfall/view/plugin.js';
import { sonarView } from '../../systems/sonar/view/plugin.js';
import { streamingView } from '../../systems/streaming/view/plugin.js';
import { submarineView } from '../../systems/submarine/view/plugin.js';
import { corePlugins } from '../core-plugins.js';
import { gamePlugins, withDependents } from '../game-plugins.js';
import { loadOptionsSchema } from '../options.js';
import { readRecording, readSave } from '../saves/read-file.js';
import type { ControlOptions } from '../ui/connect-controls.js';
import { interfacePlugin } from '../ui/plugin.js';
import type { WorldOptions } from './open-world.js';

export interface ViewOptions
  extends Pick<WorldOptions, 'without' | 'save' | 'recording'>, Pick<ControlOptions, 'interface'> {
  plugins?: readonly ViewPlugin[];
}

/** By the name of each of `gamePlugins`, in their order: that plugin with its view half, and any that are only for show. */
const bundledViews: Record<string, readonly ViewPlugin[]> = {
  life: [lifeView, plantsView],
  expedition: [expeditionView],
  rockfall: [rockfallView],
};

/** In the order of the toolbar and the help. */
const coreViews = (plugins: readonly ViewPlugin[]): ViewPlugin[] => [
  playersView,
  streamingView,
  submarineView,
  editsView,
  createLiquidView(plugins),
  interfacePlugin,
  sonarView,
  pumpView,
  volumesView,
  physicsView,
];

const withoutInterface = ({ view, ...plugin }: ViewPlugin): ViewPlugin => ({
  ...plugin,
  view: { visuals: view?.visuals },
});

/** Whether what was written for a built-in plugin finds its state in the one that replaces it. */
function keepsState(replacement: Plugin, { components = [], resources = [] }: Plugin): boolean {
  const kept: unknown[] = [...(replacement.components ?? []), ...(replacement.resources ?? [])];
  return [...components, ...resources].every((definition) => kept.includes(definition));
}

/**
 * The `plugins` and `without` of a world that is played: the game's own plugins, then the caller's. Whatever of the
 * game's needs something that is left out is left out too. Throws if a view half is faulty.
 */
export function withView(options: ViewOptions, stage: StageOptions): { plugins: ViewPlugin[]; without: string[] } {
  parse('options', z.pick(loadOptionsSchema, { plugins: true, without: true }), {
    plugins: options.plugins,
    without: options.without,
  });
  const { plugins = [], save, recording } = options;
  const recorded = recording === undefined ? undefined : readRecording(recording, true).start;
  const file = recorded ?? (save === undefined ? undefined : readSave(save, true));
  const own = plugins.filter((plugin) => !gamePlugins.includes(plugin));
  const ownNamed = (name: string) => own.find((plugin) => plugin.name === name);
  const without = withDependents(options.without ?? file?.without ?? [], own);

  const isMet = (need: string) => {
    const [replacement, builtIn] = [ownNamed(need), corePlugins.find(({ name }) => name === need)];
    return replacement && builtIn ? keepsState(replacement, builtIn) : !without.includes(need);
  };
  // A recording gets only the bundled plugins that it was made with, since any other would change what happens.
  const changesRecording = ({ name }: Plugin) => recorded && name in bundledViews && !recorded.plugins.has(name);
  const bundled = Object.entries(bundledViews).flatMap(([name, views]) => (without.includes(name) ? [] : views));
  const builtIn = [...coreViews(own), ...bundled]
    .filter((plugin) => !ownNamed(plugin.name) && !changesRecording(plugin) && (plugin.needs ?? []).every(isMet))
    .map((plugin) => (options.interface === false ? withoutInterface(plugin) : plugin));

  // Pump, Copy, Stamp and Drop end the toolbar, which leaves the last digits to plugins' tools.
  const isLast = ({ name }: Plugin) => [pumpView, volumesView, physicsView].some((last) => last.name === name);
  // Walk begins it, as Pilot would. A plugin that is listed twice counts where it first comes.
  const first = own.filter(({ name }) => name === charactersView.name);
  const views = gatherViews([
    ...first,
    ...builtIn.filter((plugin) => !isLast(plugin)),
    ...own,
    ...builtIn.filter(isLast),
  ]);
  return {
    plugins: [createRenderPlugin(stage, views.visuals), createInputPlugin(views), audio, ...builtIn, ...own],
    without,
  };
}
