import { Meshes, Streaming } from '../../../components/streaming.js';
import { defineResource, defineSystem, resource, type World } from '../../../src/ecs/index.js';
import type { ViewPlugin } from '../../input/view-plugin.js';
import { eyeOf } from '../../render/camera.js';
import { Effects } from '../../render/effects.js';
import { Fog } from '../../render/fog.js';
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

/** The far plane leaves in the corners of the view, where the fog hides all. */
const cullFoggedChunks = defineSystem({
  name: 'hadal:cullFoggedChunks',
  phase: 'view',
  run(world) {
    resource(world, ChunkMeshes).cullBeyond(
      eyeOf(world),
      resource(world, Fog).visibility,
      resource(world, Effects).isLean,
    );
  },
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
  systems: [fadeChunks, streamAroundCamera, cullFoggedChunks],
  start(world) {
    resource(world, Meshes).display = resource(world, ChunkMeshes);
    noteCamera(world);
  },
};
