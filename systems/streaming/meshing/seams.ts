import { ChunkDensity, Meshes, MeshHandle, Streaming } from '../../../components/streaming.js';
import { Edits } from '../../../components/terrain.js';
import { defineResource, resource, store, type World } from '../../../src/ecs/index.js';
import type { Block } from '../../../src/edits/block.js';
import type { LogPosition } from '../../../src/edits/log.js';
import { grow } from '../../../src/math/box.js';
import { perAxis } from '../../../src/math/vector.js';
import { joinMeshes, type ChunkMesh } from '../../../src/meshing/mesh.js';
import { buildSeam, type MeshedChunk } from '../../../src/meshing/seam.js';
import { shownTouching, type ChunkNode } from '../../../src/streaming/octree.js';
import type { Swap } from '../../../src/streaming/plan.js';

interface Seam {
  /** One for each finer neighbour, keyed by that neighbour's samples. */
  readonly pieces: WeakMap<object, ChunkMesh | undefined>;
  /** The pieces in the seam that is shown. */
  joined?: ChunkMesh[];
}

/** Keyed by the coarse chunk's samples, so that remeshing or unloading a chunk drops its entry. */
const Seams = defineResource({ name: 'seams', saved: false, create: () => new WeakMap<object, Seam>() });

/** The last piece built between exact chunks, by coarse and then fine node, and the older of their places in the log. */
const LatestPieces = defineResource({
  name: 'latestSeamPieces',
  saved: false,
  create: () => new WeakMap<ChunkNode, WeakMap<ChunkNode, LogPosition & { piece: ChunkMesh | undefined }>>(),
});

/** Coarse cells from a shared face within which samples affect its vertices, or their normals. */
const SEAM_REACH = 2;

const blockOf = (world: World, { entity }: ChunkNode): Block => store(world, ChunkDensity).block[entity!]!;

const meshedChunk = (world: World, node: ChunkNode): MeshedChunk => ({
  block: blockOf(world, node),
  mesh: resource(world, Meshes).get(store(world, MeshHandle).handle[node.entity!]),
});

function seamOf(world: World, node: ChunkNode): Seam {
  const [seams, block] = [resource(world, Seams), blockOf(world, node)];
  return seams.get(block) ?? seams.set(block, { pieces: new WeakMap() }).get(block)!;
}

/** Chunks that have been meshed again keep their piece, unless the rock near their shared face has changed. */
function renewPiece(world: World, coarse: ChunkNode, fine: ChunkNode): ChunkMesh | undefined {
  const build = () => buildSeam(meshedChunk(world, coarse), meshedChunk(world, fine));
  const [first, second] = [blockOf(world, coarse), blockOf(world, fine)];
  if (first.isApproximate || second.isApproximate) return build();
  const byCoarse = resource(world, LatestPieces);
  const byFine = byCoarse.get(coarse) ?? byCoarse.set(coarse, new WeakMap()).get(coarse)!;
  const latest = byFine.get(fine);
  const face = {
    min: perAxis((axis) => Math.max(coarse.box.min[axis], fine.box.min[axis])),
    max: perAxis((axis) => Math.min(coarse.box.max[axis], fine.box.max[axis])),
  };
  const holds = latest && !resource(world, Edits).hasChanged(grow(face, SEAM_REACH << coarse.level), latest);
  const piece = holds ? latest.piece : build();
  const [edits, rewinds] = [Math.min(first.edits, second.edits), Math.min(first.rewinds, second.rewinds)];
  byFine.set(fine, { piece, edits, rewinds });
  return piece;
}

function pieceBetween(world: World, coarse: ChunkNode, fine: ChunkNode): ChunkMesh | undefined {
  const [{ pieces }, block] = [seamOf(world, coarse), blockOf(world, fine)];
  if (!pieces.has(block)) pieces.set(block, renewPiece(world, coarse, fine));
  return pieces.get(block);
}

/** Builds the pieces that a swap will need, so that its own frame has only to join them. True if all were in time. */
export function prepareSeams(world: World, { incoming, outgoing }: Swap, deadline: number): boolean {
  const { roots } = resource(world, Streaming);
  for (const node of incoming) {
    for (const other of shownTouching(roots, node.box)) {
      if (other.level === node.level || outgoing.includes(other)) continue;
      const [coarse, fine] = other.level > node.level ? [other, node] : [node, other];
      if (seamOf(world, coarse).pieces.has(blockOf(world, fine))) continue;
      pieceBetween(world, coarse, fine);
      if (performance.now() >= deadline) return false;
    }
  }
  return true;
}

function updateSeam(world: World, node: ChunkNode, fades: boolean): void {
  const pieces = shownTouching(resource(world, Streaming).roots, node.box)
    .filter(({ level }) => level < node.level)
    .map((neighbour) => pieceBetween(world, node, neighbour))
    .filter((piece) => piece !== undefined);
  const seam = seamOf(world, node);
  if (seam.joined?.length === pieces.length && seam.joined.every((piece, n) => piece === pieces[n])) return;
  seam.joined = pieces;
  const meshes = resource(world, Meshes);
  const handles = store(world, MeshHandle).seam;
  meshes.release(handles[node.entity!], fades);
  meshes.show((handles[node.entity!] = meshes.add(joinMeshes(pieces))), fades);
}

/** Rebuilds the seams of every chunk that has changed, and of the coarser ones that touch it. */
export function updateSeams(world: World, fades = false): void {
  const { staleSeams, roots } = resource(world, Streaming);
  const affected = new Set<ChunkNode>();
  for (const node of staleSeams) {
    for (const other of shownTouching(roots, node.box)) {
      if (other.level > node.level || (other === node && node.level > 0)) affected.add(other);
    }
  }
  staleSeams.clear();
  for (const node of affected) updateSeam(world, node, fades);
}
