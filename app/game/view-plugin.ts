import { setResource, type World } from '../../src/ecs/index.js';
import { blowBubbles } from '../../systems/view/blow-bubbles.js';
import { drawFogIn } from '../../systems/view/draw-fog-in.js';
import { fadeChunks } from '../../systems/view/fade-chunks.js';
import { followCamera } from '../../systems/view/follow-camera.js';
import { gatherViews, Views } from '../../systems/view/gather-views.js';
import { steeringBindings } from '../../systems/view/input/bindings.js';
import { lightLiquids } from '../../systems/view/light-liquids.js';
import { lightShadows } from '../../systems/view/light-shadows.js';
import { lightWater } from '../../systems/view/light-water.js';
import { playSounds } from '../../systems/view/play-sounds.js';
import type { Tool, ViewPlugin } from '../../systems/view/plugin.js';
import { poseSubmarine } from '../../systems/view/pose-submarine.js';
import { previewTool } from '../../systems/view/preview-tool.js';
import { readInput } from '../../systems/view/read-input.js';
import { renderScene } from '../../systems/view/render-scene.js';
import { showDisplay } from '../../systems/view/show-display.js';
import { showLiquids } from '../../systems/view/show-liquids.js';
import { visualsPlugin } from '../../systems/view/show-visuals.js';
import { throwDebris } from '../../systems/view/throw-debris.js';
import { brushesPlugin } from '../../systems/view/tools/brushes.js';
import { historyKeys } from '../../systems/view/tools/history.js';
import { createPourPlugin } from '../../systems/view/tools/pour.js';
import { toolKeys } from '../../systems/view/tools/toolbox.js';
import { useTool } from '../../systems/view/use-tool.js';
import { comfortKeys } from './comfort/keys.js';
import { inspectorPlugin } from './inspector/index.js';
import { createMapPlugin } from './map/index.js';
import { gaugesPanel } from './ui/gauges.js';
import { helpPanel } from './ui/help.js';
import { statisticsPanel } from './ui/statistics.js';
import { toolbarPanel } from './ui/toolbar.js';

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
