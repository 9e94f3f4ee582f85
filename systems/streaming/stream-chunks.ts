import { positionOf } from '../../components/pose.js';
import { Chunk, ChunkDensity, Dirty, EDITED, Meshes, MeshHandle, Streaming } from '../../components/streaming.js';
import { Edits } from '../../components/terrain.js';
import { defineSystem, despawn, resource, spawn, store, type World } from '../../src/ecs/index.js';
import { grow, overlaps, type Box } from '../../src/math/box.js';
import { distance } from '../../src/math/vector.js';
import { layOut, LAYOUT_SPACING } from '../../src/streaming/layout.js';
import type { ChunkNode } from '../../src/streaming/octree.js';
import { planSwaps } from '../../src/streaming/plan.js';
import { CHUNK_PADDING } from '../../src/terrain/grid.js';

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
  node.loads++;
  streaming.chunks.add(node);
  // Meshed by itself, it would show an edit before its neighbours do.
  if (log.hasChanged(sampledBox(node), streaming.meshedAt!)) markEdited(world, node);
}

/** `fades` is for a chunk that others replace. */
export function unloadChunk(world: World, node: ChunkNode, fades = false): void {
  const { chunks, edited, unjoined } = resource(world, Streaming);
  const { handle, seam } = store(world, MeshHandle);
  for (const handles of [handle, seam]) resource(world, Meshes).release(handles[node.entity!], fades);
  if (node.isShown) unjoined.add(node);
  node.setShown(false);
  despawn(world, node.entity!);
  node.entity = undefined;
  chunks.delete(node);
  edited.delete(node);
}

/** Plans the next swaps. It makes entities for the chunks that they need, and removes those no longer needed. */
export function planChunks(world: World): void {
  const streaming = resource(world, Streaming);
  const { swaps, dropped } = planSwaps(streaming.roots, streaming.layout!, streaming.sketches);
  streaming.swaps = swaps;
  const incoming = new Set(swaps.flatMap((swap) => swap.incoming));
  for (const node of dropped) streaming.unjoined.add(node);
  for (const node of streaming.chunks) if (!node.isShown && !incoming.has(node)) unloadChunk(world, node);
  for (const node of incoming) if (node.entity === undefined) loadChunk(world, node);
}

/** Lays the view out afresh if the submarine has moved or the distances have changed. */
export function surveyChunks(world: World): void {
  const streaming = resource(world, Streaming);
  const { chunks, viewDistance, detailDistance, layout } = streaming;
  if (viewDistance === 0 && chunks.size === 0) return;
  const center = positionOf(world);
  const isSameView = layout?.viewDistance === viewDistance && layout.detailDistance === detailDistance;
  if (isSameView && distance(center, layout.center) < LAYOUT_SPACING) return;
  streaming.layout = layOut({ center, viewDistance, detailDistance }, layout);
  planChunks(world);
}

/** Keeps a chunk entity for every chunk in view. */
export const streamChunks = defineSystem({ name: 'streamChunks', run: surveyChunks });
