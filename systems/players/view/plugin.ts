import type { ViewPlugin } from '../../input/view-plugin.js';
import { followCamera } from './follow-camera.js';

/** The camera that follows the local player. It stays where it is once they leave. */
export const playersView: ViewPlugin = { name: 'hadal:playersView', systems: [followCamera] };
