import { defineSystem, resource } from '../../src/ecs/index.js';
import { Stage } from './stage.js';

/** Draws the frame. */
export const renderScene = defineSystem({
  name: 'renderScene',
  phase: 'draw',
  run(world) {
    const { scene } = resource(world, Stage);
    const engine = scene.getEngine();
    engine.beginFrame();
    // `updateCamera` has updated the camera and run the animations.
    scene.render(false, true);
    engine.endFrame();
  },
});
