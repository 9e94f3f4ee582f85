import { ChunkDensity, Dirty, Meshes, MeshHandle, Streaming, UNMESHED } from '../../../components/streaming.js';
import { Ground } from '../../../components/terrain.js';
import { resource, store, type World } from '../../../src/ecs/index.js';
import { Meshing, type Build } from './builds.js';

/** Ends a build: its samples and mesh become the chunk's. */
function finish(world: World, { node, generation, result, handle }: Build): void {
  const { staleSeams } = resource(world, Streaming);
  const meshes = resource(world, Meshes);
  const meshing = resource(world, Meshing);
  meshing.builds.delete(node);
  const { entity } = node;
  if (entity === undefined || node.generation !== generation) {
    meshing.listedFor = undefined;
    return meshes.release(handle!);
  }

  const { block, openings } = result!;
  const density = store(world, ChunkDensity);
  density.block[entity] = block;
  density.openings[entity] = openings;
  store(world, Dirty).flags[entity] &= ~UNMESHED;
  const handles = store(world, MeshHandle).handle;
  meshes.release(handles[entity]);
  handles[entity] = handle!;
  if (!node.isShown) return;
  meshes.show(handle!);
  staleSeams.add(node);
}

/** Uploads results until the deadline, edits first and at least one of them. A round's meshes replace the old ones together. */
export function collect(world: World, deadline: number): void {
  const meshing = resource(world, Meshing);
  const { arrived, round } = meshing;
  if (round.size > 0) arrived.sort((a, b) => Number(round.has(b)) - Number(round.has(a)));
  for (
    let isUrgent = round.has(arrived[0]);
    arrived.length > 0 && (isUrgent || performance.now() < deadline);
    isUrgent = false
  ) {
    const build = arrived.shift()!;
    const { checkpoints, mesh } = build.result!;
    resource(world, Ground).checkpoints.keep(checkpoints);
    build.handle = resource(world, Meshes).add(mesh);
    if (!round.has(build)) finish(world, build);
  }
  if (!meshing.roundAt) return;
  for (const build of round) if (build.handle === undefined) return;
  for (const build of round) finish(world, build);
  round.clear();
  resource(world, Streaming).meshedAt = meshing.roundAt;
  meshing.roundAt = undefined;
}
