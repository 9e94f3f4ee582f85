import { defineSystem, resource } from '../../../src/ecs/index.js';
import { Effects } from '../../render/effects.js';
import { Stage } from '../../render/stage.js';

/** Moves on the dissolves between levels of detail. */
export const fadeChunks = defineSystem({
  name: 'fadeChunks',
  phase: 'view',
  after: ['meshChunks'],
  run(world) {
    resource(world, Stage).chunks.advance(resource(world, Effects).hasFades ? world.frame.seconds : 0);
  },
});
