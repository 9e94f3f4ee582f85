import { defineComponent, defineEvent, defineResource, store, valueOf, type World } from '../src/ecs/index.js';
import type { Block } from '../src/edits/block.js';
import type { Box } from '../src/math/box.js';
import type { ReadonlyVec3, Vec3 } from '../src/math/vector.js';
import { chunkBox } from '../src/terrain/grid.js';

// Chunk entities are caches for the view: none of this is hashed or saved, and the simulation never reads it.

/** Which chunk an entity is, counted in chunks from the world's origin. */
export const Chunk = defineComponent({ name: 'chunk', saved: false, fields: { x: 'i32', y: 'i32', z: 'i32' } });

/** The samples that the chunk's latest mesh was made from; undefined until its first job is done. */
export const ChunkDensity = defineComponent({
  name: 'chunkDensity',
  saved: false,
  fields: { block: valueOf<Block>() },
});

/** Flags of `Dirty`: it has never been meshed; the terrain in it has changed. */
export const UNMESHED = 1;
export const EDITED = 2;

export const Dirty = defineComponent({
  name: 'dirty',
  saved: false,
  fields: { flags: 'u8' },
  defaults: { flags: UNMESHED },
});

/** The chunk's mesh in `Meshes`, or 0 if it has no surface. */
export const MeshHandle = defineComponent({ name: 'meshHandle', saved: false, fields: { handle: 'u32' } });

export const chunkKey = ([x, y, z]: ReadonlyVec3): string => `${x},${y},${z}`;

export const MAX_VIEW_DISTANCE = 512;

export const Streaming = defineResource({
  name: 'streaming',
  saved: false,
  create: () => ({
    /** Chunks this many metres from the submarine are loaded. */
    viewDistance: 0,
    /** Chunk entities by key. */
    chunks: new Map<string, number>(),
    /** Keys of the chunks flagged EDITED. */
    edited: new Set<string>(),
    /** Where, and for what distance, the chunks were last chosen. Replaced each time. */
    survey: undefined as { center: Vec3; viewDistance: number } | undefined,
  }),
});

/** A chunk's first mesh has arrived. */
export const ChunkLoaded = defineEvent<{ origin: Vec3 }>({ name: 'chunkLoaded', viewOnly: true });

/** The space that a chunk entity meshes, in metres. */
export function chunkBoxOf(world: World, entity: number): Box {
  const { x, y, z } = store(world, Chunk);
  return chunkBox([x[entity], y[entity], z[entity]]);
}
