import { Liquids } from '../../components/liquids.js';
import { Edits, Ground, TerrainEdited, type EditCause } from '../../components/terrain.js';
import { emit, resource, type World } from '../../src/ecs/index.js';
import { cellsAround, editBounds, type Edit } from '../../src/edits/edit.js';
import { sealPages } from '../../src/edits/log-codec.js';
import { resolveEdit } from '../../src/edits/resolve.js';
import { expectTerrainChange, followTerrain } from '../../src/liquid/displace.js';
import type { Box } from '../../src/math/box.js';
import { normalize } from '../../src/math/vector.js';
import { admitEdits } from './edit-space.js';
import { markChunksIn } from './survey-chunks.js';

/** The one way in which rock changes: runs `change`, which alters the samples in a box, and tells all who follow them. */
function changeTerrain(world: World, edit: Edit, cause: EditCause, box: Box, change: () => void): void {
  const { tool, shape, from, to, reach, strength, softness, material } = edit;
  const normal = tool === 'flatten' ? normalize(edit.normal) : edit.normal;
  const bounds = cellsAround(box);
  emit(world, TerrainEdited, { tool, shape, from, to, reach, normal, strength, softness, material, cause, bounds });
  expectTerrainChange(resource(world, Liquids), box);
  change();
  followTerrain(resource(world, Liquids), box);
  markChunksIn(world, box);
}

/** Logs an edit as it stands, with no regard for the submarine. False, with nothing changed, if the log is full. */
export function logEdit(world: World, edit: Edit, cause: EditCause, stroke: number): boolean {
  if (!admitEdits(world, [edit], cause)) return false;
  const log = resource(world, Edits);
  const resolved = resolveEdit(resource(world, Ground), edit);
  changeTerrain(world, resolved, cause, editBounds(resolved), () => log.append(resolved, stroke));
  sealPages(log);
  return true;
}

/** Undoes or redoes a stroke, with no regard for the submarine. Gives its first edit, or undefined if there is none. */
export function rewindStroke(world: World, way: 'undo' | 'redo'): Edit | undefined {
  const log = resource(world, Edits);
  const stroke = log.nextTo(way);
  if (!stroke) return undefined;
  const first = log.edit(stroke.firstEdit);
  changeTerrain(world, first, way, stroke.box, () => log[way]());
  return first;
}
