import type { ViewPlugin } from '../../input/view-plugin.js';
import { brushes } from './brushes.js';
import { historyKeys } from './history.js';
import { throwDebris } from './throw-debris.js';

/** The brushes, undo and redo, and the chips that fly from a cut. */
export const editsView: ViewPlugin = {
  name: 'hadal:editsView',
  needs: ['edits'],
  systems: [throwDebris],
  view: { tools: brushes, keys: historyKeys },
};
