// A build is one chunk's meshing job, from planning to upload. It is keyed by the chunk's node, never by its entity, which may
// be removed or recycled meanwhile.
import { ChunkDensity, Dirty, EDITED, Meshes, MeshHandle, Streaming } from '../../../components/streaming.js';
import { Ground } from '../../../components/terrain.js';
import { Workers } from '../../../components/workers.js';
import { defineResource, resource, store, type World } from '../../../src/ecs/index.js';
import { bareBlock } from '../../../src/edits/block.js';
import { editBounds, unpackEdit } from '../../../src/edits/edit.js';
import type { LogPosition } from '../../../src/edits/log.js';
import { enclose } from '../../../src/math/box.js';
import {
  buildChunk,
  BuildChunk,
  buildChunkInSteps,
  type BuiltChunk,
  type ChunkJob,
} from '../../../src/meshing/chunk-mesh.js';
import type { EarlierMesh } from '../../../src/meshing/earlier-vertices.js';
import { SimplifyMesh } from '../../../src/meshing/simplify.js';
import type { ChunkNode } from '../../../src/streaming/octree.js';
import type { Terrain } from '../../../src/terrain/compile.js';
import { chunkGrid, gridBox } from '../../../src/terrain/grid.js';
import { sampleInSlabs } from '../../../src/terrain/slab-sampling.js';

export interface Build {
  readonly node: ChunkNode;
  /** The node's generation when this was planned. A chunk that has been unloaded since may have missed an edit. */
  readonly generation: number;
  readonly job: ChunkJob;
  /** The part that runs on this thread, once begun. */
  preparation?: Iterator<void>;
  result?: BuiltChunk;
  /** Its mesh, uploaded but hidden. */
  handle?: number;
}

export const Meshing = defineResource({
  name: 'meshing',
  saved: false,
  create: () => ({
    /** At most one for a chunk, from planning until the chunk has its mesh or is gone. */
    builds: new Map<ChunkNode, Build>(),
    /** Planned but not sent, most urgent first. */
    waiting: [] as Build[],
    inFlight: 0,
    arrived: [] as Build[],
    /** The current round: builds of edited chunks, planned at one position of the log and shown in one frame. */
    round: new Set<Build>(),
    roundAt: undefined as LogPosition | undefined,
    /** Chunks never meshed, most urgent last, and the plan that they were listed for. */
    unmeshed: [] as ChunkNode[],
    listedFor: undefined as object | undefined,
    /** A swap has been made since the last plan. */
    isPlanOld: false,
    /** Calls of `meshes()` under way. While there are any, no placeholders are made. */
    catchingUp: 0,
    failure: undefined as Error | undefined,
    /** Each is called once, when the next job ends. */
    listeners: [] as (() => void)[],
    isDisposed: false,
  }),
  dispose(meshing) {
    meshing.isDisposed = true;
  },
});

/** The chunk's mesh, if a job starts from the samples that it was made of. */
function earlierMesh(world: World, entity: number, { base, pending }: ChunkJob): EarlierMesh | undefined {
  const mesh = resource(world, Meshes).get(store(world, MeshHandle).handle[entity]);
  if (!mesh || base !== store(world, ChunkDensity).block[entity] || pending.indices.length === 0) return undefined;
  const changed = Array.from(pending.indices, (_, n) => editBounds(unpackEdit(pending, n))).reduce(enclose);
  return { positions: mesh.positions, materials: mesh.stored, changed };
}

export function planBuild(world: World, node: ChunkNode): Build {
  const ground = resource(world, Ground);
  const grid = chunkGrid(node.at, node.level);
  const job: ChunkJob = ground.planUpdate(grid, store(world, ChunkDensity).block[node.entity!]);
  if (node.level > 0) {
    job.history = job.base ? ground.log.pack(ground.log.touching(gridBox(grid)), gridBox(grid)) : job.pending;
    job.earlier = earlierMesh(world, node.entity!, job);
  }
  job.isDrawn = resource(world, Meshes).display !== undefined;
  const uniform = job.base ? undefined : ground.terrain.sampler.uniformValue(grid);
  if (uniform !== undefined) job.base = bareBlock(grid, uniform);
  store(world, Dirty).flags[node.entity!] &= ~EDITED;
  resource(world, Streaming).edited.delete(node);
  const build = { node, generation: node.generation, job };
  resource(world, Meshing).builds.set(node, build);
  return build;
}

/** A coarse chunk samples the terrain as it meshes, and so does one whose recipe places materials. */
const samplesWhileMeshing = ({ node }: Build, { placement }: Terrain) => node.level > 0 || placement.layers.length > 0;

/** Workers cannot sample a user's function. */
function* prepareHere(build: Build, terrain: Terrain): Generator<void, void> {
  const { job } = build;
  job.base ??= bareBlock(job.grid, yield* sampleInSlabs(terrain.sampler, job.grid));
  if (samplesWhileMeshing(build, terrain)) build.result = yield* buildChunkInSteps(job, terrain);
}

/** Runs this thread's part of a build until the deadline. True once it is ready to send. */
export function prepareBuild(world: World, build: Build, deadline: number): boolean {
  const { terrain } = resource(world, Ground);
  if (terrain.isPortable || (build.job.base && !samplesWhileMeshing(build, terrain))) return true;
  // If the function throws, the next attempt starts afresh.
  const preparation = build.preparation ?? prepareHere(build, terrain);
  build.preparation = undefined;
  while (performance.now() < deadline) if (preparation.next().done) return true;
  build.preparation = preparation;
  return false;
}

/** A placeholder is soon replaced, so it is not worth the wait. */
const needsSimplifying = (world: World, { key }: ChunkNode): boolean =>
  resource(world, Meshes).display?.wantsSimplified === true && !resource(world, Streaming).layout.divided.has(key);

async function runJobs(world: World, { job, node, result }: Build): Promise<BuiltChunk> {
  const workers = resource(world, Workers);
  const built = result ?? (await workers.run(BuildChunk, job));
  const { mesh } = built;
  if (!mesh?.drawn || !needsSimplifying(world, node)) return built;
  // The simplifier is fetched on first use. If that fails, the full mesh will do.
  const drawn = await workers.run(SimplifyMesh, { drawn: mesh.drawn, lod: mesh.lod }).catch(() => mesh.drawn);
  return { ...built, mesh: { ...mesh, drawn } };
}

export function sendBuild(world: World, build: Build, onDone: () => void): void {
  const meshing = resource(world, Meshing);
  const { job } = build;
  if (typeof job.base?.samples === 'number' && job.pending.indices.length === 0) {
    build.result ??= buildChunk(job, resource(world, Ground).terrain);
  }
  if (build.result && !(build.result.mesh && needsSimplifying(world, build.node)))
    return void meshing.arrived.push(build);
  meshing.inFlight++;
  void runJobs(world, build)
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
