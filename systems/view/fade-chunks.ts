import { defineResource, defineSystem, resource } from '../../src/ecs/index.js';
import { Stage } from './stage.js';

/** Fading draws a chunk twice with a slower shader, which the lowest qualities do without. */
export const ChunkFades = defineResource({ name: 'chunkFades', saved: false, create: () => ({ areOn: true }) });

/** Moves on the dissolves between levels of detail. */
export const fadeChunks = defineSystem({
  name: 'fadeChunks',
  phase: 'view',
  after: ['meshChunks'],
  run(world) {
    resource(world, Stage).chunks.advance(resource(world, ChunkFades).areOn ? world.frame.seconds : 0);
  },
});
