import { Chunk, ChunkDensity, chunkKey, Dirty, MeshHandle, Streaming } from '../../components/chunks.js';
import { Meshes } from '../../components/meshes.js';
import { positionOf } from '../../components/submarine.js';
import { despawn, resource, spawn, store, type World } from '../../src/ecs/index.js';
import { boxAround, distanceToBox, forEachCell } from '../../src/math/box.js';
import { distance } from '../../src/math/vector.js';
import { CHUNK_CELLS, chunkBox } from '../../src/terrain/grid.js';

/** Metres travelled between surveys. Chunks are loaded this much further out, so the view is always covered. */
const SURVEY_SPACING = 4;
/** Chunks are unloaded this many metres further out than they are loaded, so that hovering on a border costs nothing. */
const UNLOAD_MARGIN = 24;

/** Makes entities for the chunks in view, and removes those left behind. */
export function surveyChunks(world: World): void {
  const streaming = resource(world, Streaming);
  const { chunks, viewDistance, survey } = streaming;
  if (viewDistance === 0 && chunks.size === 0) return;
  const center = positionOf(world);
  if (survey?.viewDistance === viewDistance && distance(center, survey.center) < SURVEY_SPACING) return;
  streaming.survey = { center, viewDistance };

  const reach = viewDistance > 0 ? viewDistance + SURVEY_SPACING : -Infinity;
  const { x, y, z } = store(world, Chunk);
  for (const [key, entity] of chunks) {
    if (distanceToBox(center, chunkBox([x[entity], y[entity], z[entity]])) <= reach + UNLOAD_MARGIN) continue;
    resource(world, Meshes).release(store(world, MeshHandle).handle[entity]);
    despawn(world, entity);
    chunks.delete(key);
    streaming.edited.delete(key);
  }
  forEachCell(boxAround(center, reach), CHUNK_CELLS, (...at) => {
    if (distanceToBox(center, chunkBox(at)) > reach || chunks.has(chunkKey(at))) return;
    chunks.set(chunkKey(at), spawn(world, [Chunk, { x: at[0], y: at[1], z: at[2] }], ChunkDensity, Dirty, MeshHandle));
  });
}
