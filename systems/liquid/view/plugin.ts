import type { ViewPlugin } from '../../input/view-plugin.js';
import { lightLiquids } from './light-liquids.js';
import { createPourTool } from './pour-tool.js';
import { showLiquids } from './show-liquids.js';

/** Draws liquids, and pours the built-in ones and those of `plugins`. */
export const createLiquidView = (plugins: readonly ViewPlugin[]): ViewPlugin => ({
  name: 'hadal:liquidView',
  needs: ['liquid'],
  systems: [showLiquids, lightLiquids],
  view: { tools: [createPourTool(plugins)] },
});
