import { Meshes, Streaming } from '../../../components/streaming.js';
import { defineResource, defineSystem, resource, type World } from '../../../src/ecs/index.js';
import type { ViewPlugin } from '../../input/view-plugin.js';
import { eyeOf } from '../../render/camera.js';
import { Effects } from '../../render/effects.js';
import { Stage } from '../../render/stage.js';
import { createChunkDisplay } from './chunk-display.js';

const ChunkMeshes = defineResource({
  name: 'chunkMeshes',
  saved: false,
  create: (world) => createChunkDisplay(resource(world, Stage).rock),
});

/** Advances the fades between levels of detail. */
const fadeChunks = defineSystem({
  name: 'fadeChunks',
  phase: 'view',
  run: (world) => resource(world, ChunkMeshes).advance(resource(world, Effects).hasFades ? world.frame.seconds : 0),
});

function noteCamera(world: World): void {
  const { camera, playerCamera } = resource(world, Stage);
  resource(world, Streaming).camera = { position: eyeOf(world), isOwn: camera !== playerCamera };
}

const streamAroundCamera = defineSystem({ name: 'hadal:streamAroundCamera', phase: 'view', run: noteCamera });

/** Draws the terrain, and has it loaded where the camera is. */
export const streamingView: ViewPlugin = {
  name: 'hadal:streamingView',
  needs: ['streaming'],
  systems: [fadeChunks, streamAroundCamera],
  start(world) {
    resource(world, Meshes).display = resource(world, ChunkMeshes);
    noteCamera(world);
  },
};
