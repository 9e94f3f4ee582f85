import type { ViewPlugin } from '../../input/view-plugin.js';
import { lightLiquids } from './light-liquids.js';
import { createPourTool } from './pour-tool.js';
import { pumpTool, reportPumping } from './pump-tool.js';
import { showDryPlaces } from './show-dry-places.js';
import { showLiquids } from './show-liquids.js';

/** Draws liquids, and pours the built-in ones and those of `plugins`. */
export const createLiquidView = (plugins: readonly ViewPlugin[]): ViewPlugin => ({
  name: 'hadal:liquidView',
  needs: ['liquid'],
  systems: [showLiquids, showDryPlaces, lightLiquids],
  view: { tools: [createPourTool(plugins)] },
});

/** The Pump tool. It is apart from Pour, so that plugins' tools can keep the digits after Pour's. */
export const pumpView: ViewPlugin = {
  name: 'hadal:pumpView',
  needs: ['liquid'],
  systems: [reportPumping],
  view: { tools: [pumpTool] },
};
