import {
  AllowEdit,
  EditRefused,
  TerrainChanging,
  TerrainEdited,
  type Editor,
  type PendingChange,
  type TerrainChange,
} from '../../components/edits.js';
import { requirePlugin } from '../../components/plugin.js';
import { Edits, Ground, Materials } from '../../components/terrain.js';
import { emit, handlersOf, resource, type World } from '../../src/ecs/index.js';
import { cellsAround, editBounds, type Edit } from '../../src/edits/edit.js';
import { sealPages } from '../../src/edits/log-codec.js';
import { NO_STROKE, type Rewind } from '../../src/edits/log.js';
import { editRequest, editsFor, type EditRequest } from '../../src/edits/request.js';
import { resolveEdit } from '../../src/edits/resolve.js';
import type { Box } from '../../src/math/box.js';
import { normalize } from '../../src/math/vector.js';
import { parse } from '../../src/validation/parse.js';
import { checkSpace, fitsInLog } from './edit-space.js';

export const BY_SYSTEM: Editor = { cause: 'system' };

function describeChange(edit: Edit, editor: Editor, box: Box): TerrainChange {
  const { tool, shape, from, to, reach, strength, softness, material } = edit;
  const normal = tool === 'flatten' ? normalize(edit.normal) : edit.normal;
  return { tool, shape, from, to, reach, normal, strength, softness, material, ...editor, bounds: cellsAround(box) };
}

/** The one way in which rock changes: runs `alter`, and tells all who follow the rock. */
function changeTerrain(world: World, change: PendingChange, alter: () => void): void {
  emit(world, TerrainEdited, describeChange(change.edit, change.editor, change.box));
  const followUps = handlersOf(world, TerrainChanging).map((handler) => handler(world, change));
  alter();
  for (const followUp of followUps) followUp?.();
}

/** Whether all of these edits may be made, and fit in the log. If not, it emits `EditRefused`. */
export function admitEdits(world: World, edits: readonly Edit[], editor: Editor): boolean {
  const judges = editor.cause === 'system' ? [] : handlersOf(world, AllowEdit);
  const isAdmitted =
    fitsInLog(world, edits) &&
    judges.every((allows) =>
      edits.every((edit) => allows(world, describeChange(edit, editor, editBounds(edit))) !== false),
    );
  if (!isAdmitted) emit(world, EditRefused, editor);
  return isAdmitted;
}

/** Adds an edit to the log. False, with nothing changed, if that is full. */
export function applyEdit(world: World, edit: Edit, editor = BY_SYSTEM, stroke = NO_STROKE): boolean {
  if (!fitsInLog(world, [edit])) return admitEdits(world, [edit], editor);
  const log = resource(world, Edits);
  const resolved = resolveEdit(resource(world, Ground), edit);
  changeTerrain(world, { edit: resolved, editor, box: editBounds(resolved), stroke }, () => {
    log.append(resolved, stroke, editor.player);
    sealPages(log);
  });
  return true;
}

/** Undoes or redoes a player's stroke, if there is one. */
export function rewindStroke(world: World, way: Rewind, player: number): void {
  const log = resource(world, Edits);
  const stroke = log.nextTo(way, player);
  if (!stroke) return;
  const change = {
    edit: log.edit(stroke.firstEdit),
    editor: { cause: way, player },
    box: stroke.box,
    stroke: NO_STROKE,
  };
  changeTerrain(world, change, () => log.rewind(way, player));
}

/** For systems: edits at once, as `sim.edit` does at the next tick. No player's undo takes it back. */
export function edit(world: World, request: EditRequest): void {
  requirePlugin(world, 'edits', 'edit');
  const edits = editsFor(parse('edit', editRequest, request), resource(world, Materials));
  checkSpace(world, 'edit', edits);
  if (admitEdits(world, edits, BY_SYSTEM)) for (const each of edits) applyEdit(world, each);
}
