import { TerrainChanging } from '../../components/edits.js';
import type { Plugin } from '../../components/plugin.js';
import { Chunk, ChunkDensity, Dirty, Meshes, MeshHandle, SamplesAhead, Streaming } from '../../components/streaming.js';
import { Ground } from '../../components/terrain.js';
import { Viewer } from '../../components/viewer.js';
import { Workers } from '../../components/workers.js';
import { onHook, resource, store } from '../../src/ecs/index.js';
import { bytesOf } from '../../src/edits/block.js';
import { hideSealedCaves } from './hide-sealed-caves.js';
import { countPendingChunks, meshChunks } from './mesh-chunks.js';
import { chunkSamplesAt } from './share-samples.js';
import { markChunksIn, streamChunks } from './stream-chunks.js';

/** Meshes the terrain around each viewer. */
export const streaming: Plugin = {
  name: 'streaming',
  needs: ['terrain'],
  components: [Chunk, ChunkDensity, Dirty, MeshHandle, Viewer],
  systems: [streamChunks, meshChunks, hideSealedCaves],
  hooks: [
    onHook(
      TerrainChanging,
      (world, { box }) =>
        () =>
          markChunksIn(world, box),
    ),
  ],
  start(world) {
    resource(world, Ground).sharedSamples = (origin) => chunkSamplesAt(world, origin);
  },
  stats(world) {
    const meshes = resource(world, Meshes);
    const blocks = [...store(world, ChunkDensity).block, ...resource(world, SamplesAhead).values()];
    const densityBytes = blocks.reduce((sum, block) => sum + (block ? bytesOf(block) : 0), 0);
    return {
      chunks: resource(world, Streaming).chunks.size,
      pendingChunks: countPendingChunks(world),
      triangles: meshes.triangles,
      drawCalls: meshes.drawn,
      gpuChunks: resource(world, Workers).gpuChunks ?? 0,
      bytes: densityBytes + meshes.bytes + resource(world, Ground).bytes,
    };
  },
};
