import { resource } from '../../../src/ecs/index.js';
import type { ViewPlugin } from '../../input/view-plugin.js';
import { BodyPoses } from '../../render/body-poses.js';
import { showBodies } from './show-bodies.js';
import { showStrikes } from './show-strikes.js';
import { showTethers } from './show-tethers.js';

/** Draws bodies and tethers, and shows and sounds their strikes. */
export const physicsView: ViewPlugin = {
  name: 'hadal:physicsView',
  needs: ['physics'],
  systems: [showBodies, showTethers, showStrikes],
  // It must see the first tick begin.
  start: (world) => void resource(world, BodyPoses),
};
