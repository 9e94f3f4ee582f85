import { defineComponent, defineEvent, defineResource, store, valueOf, type World } from '../src/ecs/index.js';
import type { Block } from '../src/edits/block.js';
import type { LogPosition } from '../src/edits/log.js';
import type { Box } from '../src/math/box.js';
import type { Vec3 } from '../src/math/vector.js';
import { MeshTable } from '../src/meshing/mesh-table.js';
import { EMPTY_LAYOUT } from '../src/streaming/layout.js';
import type { ChunkNode, Roots } from '../src/streaming/octree.js';
import type { Swap } from '../src/streaming/plan.js';
import { chunkBox } from '../src/terrain/grid.js';

// Chunk entities are caches for the view: none of this is hashed or saved, and the simulation never reads it.

/** A cube of 32 cells a side, each 2 to the power of `lod` metres; x, y and z count such cubes from the origin. */
export const Chunk = defineComponent({
  name: 'chunk',
  saved: false,
  fields: { x: 'i32', y: 'i32', z: 'i32', lod: 'u8' },
});

/** The samples that the chunk was meshed from. If it is nearly all rock, `openings` lists the open samples on its faces. */
export const ChunkDensity = defineComponent({
  name: 'chunkDensity',
  saved: false,
  fields: { block: valueOf<Block>(), openings: valueOf<Float64Array>() },
});

/** A flag of `Dirty`: the chunk has no mesh yet. */
export const UNMESHED = 1;
/** A flag of `Dirty`: the terrain in the chunk has changed since it was meshed. */
export const EDITED = 2;

/** On a chunk that waits for a mesh. It depends on worker timing, so it is for frame systems only. */
export const Dirty = defineComponent({
  name: 'dirty',
  saved: false,
  fields: { flags: 'u8' },
  defaults: { flags: UNMESHED },
});

/** In `Meshes`: the chunk's surface, and the seam that joins it to finer neighbours. 0 is none. */
export const MeshHandle = defineComponent({ name: 'meshHandle', saved: false, fields: { handle: 'u32', seam: 'u32' } });

export const DEFAULT_DETAIL_DISTANCE = 48;

/** Which chunks are loaded, and how far. It is not saved. Only the two distances are for a plugin to set. */
export const Streaming = defineResource({
  name: 'streaming',
  saved: false,
  create: () => ({
    /** Chunks this many metres from the local player are loaded. It can be changed at any time. */
    viewDistance: 0,
    /** Metres to which detail is full; coarser levels scale with it. It can be changed at any time. */
    detailDistance: DEFAULT_DETAIL_DISTANCE,
    /** Set by the game. It stands in for the local player if it is the user's own, or if that player has left. */
    camera: undefined as { position: Vec3; isOwn: boolean } | undefined,
    /** Whether a gap gets a coarse placeholder first. Frames want that; `meshes()` does not. */
    coarseFirst: false,
    roots: new Map() as Roots,
    /** The nodes that have an entity: those that are shown, and those that a swap is waiting for. */
    chunks: new Set<ChunkNode>(),
    /** Those flagged EDITED. */
    edited: new Set<ChunkNode>(),
    /** Those that have been shown, hidden or remeshed since the seams were last updated. */
    staleSeams: new Set<ChunkNode>(),
    /** Every mesh shows the terrain as it was at this point of the edit log. */
    meshedAt: undefined as LogPosition | undefined,
    layout: EMPTY_LAYOUT,
    /** The keys of nodes that are divided, whatever the layout, so that thin things that were built stay in sight. */
    refined: new Set<string>(),
    /** The swaps still to make, most urgent first. Each plan replaces the array. */
    swaps: [] as Swap[],
  }),
});

/** Unedited full-detail samples around a sonar that no chunk holds, by `nodeKey`. */
export const SamplesAhead = defineResource({
  name: 'samplesAhead',
  saved: false,
  create: () => new Map<string, Block>(),
});

/** A chunk has been shown. */
export const ChunkLoaded = defineEvent<{ origin: Vec3; lod: number }>({ name: 'chunkLoaded', viewOnly: true });

/** The space that a chunk entity meshes, in metres. */
export function chunkBoxOf(world: World, entity: number): Box {
  const { x, y, z, lod } = store(world, Chunk);
  return chunkBox([x[entity], y[entity], z[entity]], lod[entity]);
}

/** Owns every chunk's mesh. A `MeshHandle` is an index into it. It is not saved. */
export const Meshes = defineResource({ name: 'meshes', saved: false, create: () => new MeshTable() });
