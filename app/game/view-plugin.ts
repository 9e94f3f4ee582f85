import { setResource, type World } from '../../src/ecs/index.js';
import { brushesPlugin } from '../../systems/edits/view/brushes.js';
import { historyKeys } from '../../systems/edits/view/history.js';
import { throwDebris } from '../../systems/edits/view/throw-debris.js';
import { steeringBindings } from '../../systems/input/bindings.js';
import { gatherViews, Views } from '../../systems/input/gather-views.js';
import { previewTool } from '../../systems/input/preview-tool.js';
import { readInput } from '../../systems/input/read-input.js';
import { toolKeys } from '../../systems/input/toolbox.js';
import { useTool } from '../../systems/input/use-tool.js';
import type { Tool, ViewPlugin } from '../../systems/input/view-plugin.js';
import { lightLiquids } from '../../systems/liquid/view/light-liquids.js';
import { createPourPlugin } from '../../systems/liquid/view/pour-tool.js';
import { showLiquids } from '../../systems/liquid/view/show-liquids.js';
import { drawFogIn } from '../../systems/render/draw-fog-in.js';
import { lightShadows } from '../../systems/render/light-shadows.js';
import { lightWater } from '../../systems/render/light-water.js';
import { renderScene } from '../../systems/render/render-scene.js';
import { showDisplay } from '../../systems/render/show-display.js';
import { visualsPlugin } from '../../systems/render/show-visuals.js';
import { createMapPlugin } from '../../systems/sonar/view/plugin.js';
import { fadeChunks } from '../../systems/streaming/view/fade-chunks.js';
import { blowBubbles } from '../../systems/submarine/view/blow-bubbles.js';
import { followCamera } from '../../systems/submarine/view/follow-camera.js';
import { playSounds } from '../../systems/submarine/view/play-sounds.js';
import { poseSubmarine } from '../../systems/submarine/view/pose-submarine.js';
import { gaugesPanel } from '../ui/gauges.js';
import { helpPanel } from '../ui/help.js';
import { inspectorPlugin } from '../ui/inspector/index.js';
import { statisticsPanel } from '../ui/statistics.js';
import { toolbarPanel } from '../ui/toolbar.js';
import { comfortKeys } from './settings/keys.js';

/** It has no `press`, so the mouse steers, drills and deposits. */
const pilot: Tool = {
  name: 'pilot',
  label: 'Pilot',
  icon: 'M5 14c0-6 17-6 17 0s-17 6-17 0l-3-3v6zM12 9V5h4M17 14h.1M13 14h.1',
};

/** What the game adds to a headless world: input, and everything that is drawn. */
const viewPlugin: ViewPlugin = {
  name: 'view',
  systems: [
    ...[readInput, useTool],
    ...[poseSubmarine, followCamera, lightWater, previewTool, blowBubbles, throwDebris, showDisplay],
    ...[showLiquids, lightLiquids, lightShadows],
    ...[fadeChunks, drawFogIn],
    playSounds,
    renderScene,
  ],
  view: {
    tools: [pilot],
    keys: [...steeringBindings, ...toolKeys, ...historyKeys, ...comfortKeys],
    panels: [toolbarPanel, gaugesPanel, statisticsPanel, helpPanel],
  },
};

/** The plugins of a world that is played: the game's own, then `plugins`. Throws if a view half is faulty. */
export function withView(plugins: readonly ViewPlugin[] = []): ViewPlugin[] {
  const pouring = createPourPlugin(plugins);
  const map = createMapPlugin(plugins);
  const { tools, keys, panels } = gatherViews([viewPlugin, brushesPlugin, inspectorPlugin, pouring, map, ...plugins]);
  const start = (world: World) => setResource(world, Views, { tools, keys: [...keys], panels });
  return [{ ...viewPlugin, start }, brushesPlugin, inspectorPlugin, pouring, map, visualsPlugin(plugins), ...plugins];
}
