import type { Plugin } from '../../components/plugin.js';
import { Transform } from '../../components/transform.js';
import { setResource } from '../../src/ecs/index.js';
import { updateCamera } from './camera.js';
import { drawFogIn } from './fog.js';
import { keepHistory, rememberVisuals } from './interpolation.js';
import { lightWater } from './light-water.js';
import { showParticles } from './particles/show-particles.js';
import { renderScene } from './render-scene.js';
import { showDisplay } from './show-display.js';
import { addVisual, showVisuals } from './show-visuals.js';
import { createStage, Stage, type StageOptions } from './stage.js';
import type { Visual } from './visual.js';

/** The scene, its fog and light, and the visuals of entities. Later plugins can use the `Stage` in their `start`. */
export const createRenderPlugin = (options: StageOptions, visuals: readonly Visual[]): Plugin => ({
  name: 'hadal:render',
  systems: [rememberVisuals, updateCamera, drawFogIn, lightWater, showVisuals, showDisplay, showParticles, renderScene],
  start(world) {
    setResource(world, Stage, createStage(world, options));
    keepHistory(world, Transform);
    for (const visual of new Set(visuals)) addVisual(world, visual);
  },
});
