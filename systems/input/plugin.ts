import type { Plugin } from '../../components/plugin.js';
import { setResource } from '../../src/ecs/index.js';
import { Views, type GatheredViews } from './gather-views.js';
import { previewTool } from './preview-tool.js';
import { readInput } from './read-input.js';
import { useGear } from './use-gear.js';
import { useTool } from './use-tool.js';

/** Works the keys and tools of every plugin. */
export const createInputPlugin = (views: GatheredViews): Plugin => ({
  name: 'hadal:input',
  systems: [readInput, useGear, useTool, previewTool],
  // A copy, since the player can rebind them.
  start: (world) => setResource(world, Views, { ...views, keys: [...views.keys] }),
});
