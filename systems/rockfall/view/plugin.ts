import type { ViewPlugin } from '../../input/view-plugin.js';
import { rockfall } from '../plugin.js';
import { showRockfall } from './show-rockfall.js';

export const rockfallView: ViewPlugin = { ...rockfall, systems: [...rockfall.systems!, showRockfall] };
