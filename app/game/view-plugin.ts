import type { Plugin } from '../../src/ecs/index.js';
import { blowBubbles } from '../../systems/view/blow-bubbles.js';
import { followCamera } from '../../systems/view/follow-camera.js';
import { lightWater } from '../../systems/view/light-water.js';
import { poseSubmarine } from '../../systems/view/pose-submarine.js';
import { readInput } from '../../systems/view/read-input.js';
import { renderScene } from '../../systems/view/render-scene.js';
import { showDisplay } from '../../systems/view/show-display.js';

/** What the game adds to a headless world: input, and everything that is drawn. */
export const viewPlugin: Plugin = {
  name: 'view',
  systems: [readInput, poseSubmarine, followCamera, lightWater, blowBubbles, showDisplay, renderScene],
};
