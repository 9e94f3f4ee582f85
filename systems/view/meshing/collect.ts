import {
  ChunkDensity,
  ChunkLoaded,
  Dirty,
  EDITED,
  MeshHandle,
  Streaming,
  UNMESHED,
} from '../../../components/chunks.js';
import { Meshes } from '../../../components/meshes.js';
import { Ground } from '../../../components/terrain.js';
import { emit, resource, store, type World } from '../../../src/ecs/index.js';
import { perAxis } from '../../../src/math/vector.js';
import { CHUNK_PADDING } from '../../../src/terrain/grid.js';
import { Meshing, type Build } from './builds.js';

/** Ends a build. If it has an uploaded mesh, that replaces the chunk's. */
function finish(world: World, { key, result, handle }: Build): void {
  const { chunks, edited } = resource(world, Streaming);
  const meshes = resource(world, Meshes);
  resource(world, Meshing).builds.delete(key);
  const entity = chunks.get(key);
  if (entity === undefined) return handle === undefined ? undefined : meshes.release(handle);

  const { block } = result!;
  const density = store(world, ChunkDensity);
  if (!density.block[entity])
    emit(world, ChunkLoaded, { origin: perAxis((axis) => block.grid.origin[axis] + CHUNK_PADDING) });
  density.block[entity] = block;
  const { flags } = store(world, Dirty);
  flags[entity] &= ~UNMESHED;
  // A chunk that was unloaded and loaded again meanwhile has missed the flag.
  if (!resource(world, Ground).isCurrent(block)) {
    flags[entity] |= EDITED;
    edited.add(key);
  }
  if (handle === undefined) return;
  const shown = store(world, MeshHandle).handle;
  meshes.release(shown[entity]);
  meshes.show((shown[entity] = handle));
}

/** Uploads results until the deadline, edits first, and shows those whose neighbours are ready. */
export function collect(world: World, deadline: number): void {
  const { arrived, round } = resource(world, Meshing);
  const ground = resource(world, Ground);
  if (round.size > 0) arrived.sort((a, b) => Number(round.has(b)) - Number(round.has(a)));
  for (let build = arrived.shift(); build; build = performance.now() < deadline ? arrived.shift() : undefined) {
    const { block, checkpoints, mesh } = build.result!;
    ground.checkpoints.keep(checkpoints);
    // A first mesh that an edit has overtaken would not meet its neighbours, so it waits for the next round.
    const isWanted = round.has(build) || (resource(world, Streaming).chunks.has(build.key) && ground.isCurrent(block));
    if (isWanted) build.handle = resource(world, Meshes).add(mesh);
    if (!round.has(build)) finish(world, build);
  }
  for (const build of round) if (build.handle === undefined) return;
  for (const build of round) finish(world, build);
  round.clear();
}
