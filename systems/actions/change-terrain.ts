import { Chunk, chunkKey, Dirty, EDITED, Streaming } from '../../components/chunks.js';
import { Liquids } from '../../components/liquids.js';
import { Edits, Ground, TerrainEdited } from '../../components/terrain.js';
import { emit, resource, store, type World } from '../../src/ecs/index.js';
import { editBounds, roundEdit, type Edit } from '../../src/edits/edit.js';
import { MAX_EDITS, sealPages } from '../../src/edits/log-codec.js';
import { bakeSmoothing } from '../../src/edits/smooth.js';
import { followTerrain } from '../../src/liquid/displace.js';
import { forEachCell, grow, volumeOf, overlaps, type Box } from '../../src/math/box.js';
import { CHUNK_CELLS, CHUNK_PADDING, chunkGrid, gridBox } from '../../src/terrain/grid.js';
import { InputError } from '../../src/validation/parse.js';

/** Tells the liquid and the chunks that a box of the terrain has changed. */
export function noteTerrainChange(world: World, box: Box): void {
  followTerrain(resource(world, Liquids), box);
  const { chunks, edited } = resource(world, Streaming);
  const { x, y, z } = store(world, Chunk);
  const mark = (key: string): void => {
    const entity = chunks.get(key);
    if (entity === undefined || !overlaps(box, gridBox(chunkGrid([x[entity], y[entity], z[entity]])))) return;
    store(world, Dirty).flags[entity] |= EDITED;
    edited.add(key);
  };
  // A long stroke's box can span far more chunks than are loaded.
  if (volumeOf(box) >= chunks.size * CHUNK_CELLS * CHUNK_CELLS * CHUNK_CELLS)
    for (const key of chunks.keys()) mark(key);
  else forEachCell(grow(box, CHUNK_PADDING + 1), CHUNK_CELLS, (...at) => mark(chunkKey(at)));
}

/** Logs an edit as it stands, with no regard for the submarine. */
export function logEdit(world: World, edit: Edit, stroke: number): void {
  const log = resource(world, Edits);
  if (log.length === MAX_EDITS) throw new InputError(`the edit log is full: it holds at most ${MAX_EDITS} edits`);
  let rounded = roundEdit(edit);
  if (rounded.tool === 'smooth') rounded = bakeSmoothing(resource(world, Ground), rounded);
  log.append(rounded, stroke);
  sealPages(log);
  noteTerrainChange(world, editBounds(rounded));
  emit(world, TerrainEdited, { ...rounded, patch: undefined } as Edit);
}
