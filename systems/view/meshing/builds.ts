// A build is one chunk's trip to a worker and back. It is known by the chunk's key, never by its entity, which may
// be removed or recycled meanwhile.
import { Chunk, ChunkDensity, Dirty, Streaming } from '../../../components/chunks.js';
import { Workers } from '../../../components/meshes.js';
import { Ground } from '../../../components/terrain.js';
import { defineResource, resource, store, type World } from '../../../src/ecs/index.js';
import { bareBlock, type Update } from '../../../src/edits/block.js';
import type { BuiltChunk } from '../../../src/meshing/chunk-mesh.js';
import { chunkGrid } from '../../../src/terrain/grid.js';
import { SlabSampling } from '../../../src/terrain/slab-sampling.js';

export interface Build {
  readonly key: string;
  readonly update: Update;
  /** For a terrain that only this thread can sample. */
  sampling?: SlabSampling;
  result?: BuiltChunk;
  /** Its mesh, uploaded but hidden. */
  handle?: number;
}

export const Meshing = defineResource({
  name: 'meshing',
  saved: false,
  create: () => ({
    /** At most one for a chunk, from planning until its mesh is shown or dropped. */
    builds: new Map<string, Build>(),
    /** Planned but not sent, most urgent first. */
    waiting: [] as Build[],
    inFlight: 0,
    arrived: [] as Build[],
    /** Builds of edited chunks, planned at one moment and shown at one moment. */
    round: new Set<Build>(),
    /** Keys of chunks never meshed, most urgent last, and the survey that they were listed for. */
    unmeshed: [] as string[],
    listedFor: undefined as object | undefined,
    failure: undefined as Error | undefined,
    /** Each is called once, when the next job ends. */
    listeners: [] as (() => void)[],
    isDisposed: false,
  }),
  dispose(meshing) {
    meshing.isDisposed = true;
  },
});

export function planBuild(world: World, key: string): Build {
  const entity = resource(world, Streaming).chunks.get(key)!;
  const { x, y, z } = store(world, Chunk);
  const ground = resource(world, Ground);
  const update = ground.planUpdate(
    chunkGrid([x[entity], y[entity], z[entity]]),
    store(world, ChunkDensity).block[entity],
  );
  const build: Build = { key, update };
  const uniform = update.base ? undefined : ground.terrain.sampler.uniformValue(update.grid);
  if (uniform !== undefined) update.base = bareBlock(update.grid, uniform);
  if (!update.base && !ground.terrain.isPortable)
    build.sampling = new SlabSampling(ground.terrain.sampler, update.grid);
  store(world, Dirty).flags[entity] = 0;
  resource(world, Streaming).edited.delete(key);
  resource(world, Meshing).builds.set(key, build);
  return build;
}

/** Does this thread's share of a build until the deadline. True once it is ready to send. */
export function prepareBuild(build: Build, deadline: number): boolean {
  const { sampling, update } = build;
  while (sampling && !update.base) {
    if (performance.now() >= deadline) return false;
    const samples = sampling.advance();
    if (samples !== undefined) update.base = bareBlock(update.grid, samples);
  }
  return true;
}

export function sendBuild(world: World, build: Build, onDone: () => void): void {
  const meshing = resource(world, Meshing);
  const { base, pending, position } = build.update;
  if (typeof base?.samples === 'number' && pending.indices.length === 0) {
    build.result = { block: { ...base, ...position }, checkpoints: [], mesh: undefined };
    meshing.arrived.push(build);
    return;
  }
  meshing.inFlight++;
  void resource(world, Workers)
    .run('buildChunk', build.update)
    .then(
      (result) => {
        build.result = result;
        meshing.arrived.push(build);
      },
      (error: Error) => {
        meshing.failure = error;
        meshing.waiting.push(build);
      },
    )
    .then(() => {
      meshing.inFlight--;
      if (!meshing.isDisposed && !meshing.failure) onDone();
      for (const listener of meshing.listeners.splice(0)) listener();
    });
}
