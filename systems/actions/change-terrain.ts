import { chunkKey, Dirty, EDITED, Streaming } from '../../components/chunks.js';
import { Edits, TerrainEdited } from '../../components/terrain.js';
import { emit, resource, store, type World } from '../../src/ecs/index.js';
import { editBounds, roundEdit, type Edit } from '../../src/edits/edit.js';
import { sealPages } from '../../src/edits/log-codec.js';
import { forEachCell, grow, overlaps, type Box } from '../../src/math/box.js';
import { CHUNK_CELLS, CHUNK_PADDING, chunkGrid, gridBox } from '../../src/terrain/grid.js';

/** Tells whatever caches the terrain that a box of it has changed. */
export function noteTerrainChange(world: World, box: Box): void {
  const { chunks, edited, survey } = resource(world, Streaming);
  if (!survey || chunks.size === 0) return;
  const dirty = store(world, Dirty);
  forEachCell(grow(box, CHUNK_PADDING + 1), CHUNK_CELLS, (...at) => {
    const entity = chunks.get(chunkKey(at));
    if (entity === undefined || !overlaps(box, gridBox(chunkGrid(at)))) return;
    dirty.flags[entity] |= EDITED;
    edited.add(chunkKey(at));
  });
}

/** Logs an edit as it stands, with no regard for the submarine. */
export function logEdit(world: World, edit: Edit, stroke: number): void {
  const log = resource(world, Edits);
  const rounded = roundEdit(edit);
  log.append(rounded, stroke);
  sealPages(log);
  noteTerrainChange(world, editBounds(rounded));
  emit(world, TerrainEdited, { ...rounded, patch: undefined } as Edit);
}
