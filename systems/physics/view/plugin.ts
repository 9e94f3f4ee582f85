import { resource } from '../../../src/ecs/index.js';
import type { ViewPlugin } from '../../input/view-plugin.js';
import { BodyPoses } from '../../render/body-poses.js';
import { dropTool, previewDrop } from './drop-tool.js';
import { showBodies } from './show-bodies.js';
import { showPieces } from './show-pieces.js';
import { showStrikes } from './show-strikes.js';
import { showTethers } from './show-tethers.js';

/** Draws bodies and tethers, shows and sounds their strikes, and lets the player drop things. */
export const physicsView: ViewPlugin = {
  name: 'hadal:physicsView',
  needs: ['physics'],
  systems: [showBodies, showPieces, showTethers, showStrikes, previewDrop],
  view: { tools: [dropTool] },
  // It must see the first tick begin.
  start: (world) => void resource(world, BodyPoses),
};
