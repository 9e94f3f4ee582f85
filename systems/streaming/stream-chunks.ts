import { Chunk, ChunkDensity, Dirty, EDITED, Meshes, MeshHandle, Streaming } from '../../components/streaming.js';
import { Edits } from '../../components/terrain.js';
import { LOCAL_VIEW, viewSchema, viewsOf } from '../../components/viewer.js';
import { defineSystem, despawn, resource, spawn, store, type World } from '../../src/ecs/index.js';
import { grow, overlaps, type Box } from '../../src/math/box.js';
import { isCurrent, layOut } from '../../src/streaming/layout.js';
import type { ChunkNode } from '../../src/streaming/octree.js';
import { planSwaps } from '../../src/streaming/plan.js';
import { CHUNK_PADDING } from '../../src/terrain/grid.js';
import { FieldError, parse } from '../../src/validation/parse.js';

const sampledBox = ({ box, level }: ChunkNode): Box => grow(box, CHUNK_PADDING << level);

function markEdited(world: World, node: ChunkNode): void {
  store(world, Dirty).flags[node.entity!] |= EDITED;
  resource(world, Streaming).edited.add(node);
}

/** Flags the chunks that sample any of a box. */
export function markChunksIn(
  world: World,
  box: Box,
  nodes: Iterable<ChunkNode> = resource(world, Streaming).roots.values(),
): void {
  for (const node of nodes) {
    if (!overlaps(sampledBox(node), box)) continue;
    if (node.entity !== undefined) markEdited(world, node);
    if (node.children) markChunksIn(world, box, node.children);
  }
}

function loadChunk(world: World, node: ChunkNode): void {
  const streaming = resource(world, Streaming);
  const log = resource(world, Edits);
  if (streaming.chunks.size === 0) streaming.meshedAt = log.position;
  const [x, y, z] = node.at;
  node.entity = spawn(world, [Chunk, { x, y, z, lod: node.level }], ChunkDensity, Dirty, MeshHandle);
  node.generation++;
  streaming.chunks.add(node);
  // If it has edits that its neighbours do not show yet, it joins their next round.
  if (log.hasChanged(sampledBox(node), streaming.meshedAt!)) markEdited(world, node);
}

/** With `fades`, its meshes fade out, as they do when other chunks replace it. */
export function unloadChunk(world: World, node: ChunkNode, fades = false): void {
  const { chunks, edited, staleSeams } = resource(world, Streaming);
  const { handle, seam } = store(world, MeshHandle);
  for (const handles of [handle, seam]) resource(world, Meshes).release(handles[node.entity!], fades);
  if (node.isShown) staleSeams.add(node);
  node.setShown(false);
  despawn(world, node.entity!);
  node.entity = undefined;
  chunks.delete(node);
  edited.delete(node);
}

/** Plans the next swaps. It makes entities for the chunks that they need, and removes those no longer needed. */
export function planChunks(world: World): void {
  const streaming = resource(world, Streaming);
  const { swaps, dropped } = planSwaps(streaming.roots, streaming.layout, streaming.refined, streaming.coarseFirst);
  streaming.swaps = swaps;
  const incoming = new Set(swaps.flatMap((swap) => swap.incoming));
  for (const node of dropped) streaming.staleSeams.add(node);
  for (const node of streaming.chunks) if (!node.isShown && !incoming.has(node)) unloadChunk(world, node);
  for (const node of incoming) if (node.entity === undefined) loadChunk(world, node);
}

/** Lays the octree out again if a view has come, gone, moved or changed. It throws if one is out of range. */
export function updateLayout(world: World): void {
  const streaming = resource(world, Streaming);
  const views = viewsOf(world);
  if (isCurrent(streaming.layout, views)) return;
  for (const { id, ...view } of views)
    parse(id === LOCAL_VIEW ? 'Streaming' : `Viewer of entity ${id}`, viewSchema, view);
  streaming.layout = layOut(views, streaming.layout);
  planChunks(world);
}

/** Keeps a chunk entity for every chunk in view. */
export const streamChunks = defineSystem({
  name: 'streamChunks',
  run(world) {
    try {
      updateLayout(world);
    } catch (error) {
      // A bad view must not break the tick. The next frame or `meshes()` throws the same error.
      if (!(error instanceof FieldError)) throw error;
    }
  },
});
