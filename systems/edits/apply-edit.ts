import {
  AllowEdit,
  EditRefused,
  TerrainChanging,
  TerrainEdited,
  type Editor,
  type EditReport,
  type PendingChange,
  type TerrainChange,
} from '../../components/edits.js';
import { requirePlugin } from '../../components/plugin.js';
import { Edits, Ground, Materials, MaterialsOfGround } from '../../components/terrain.js';
import { defineResource, emit, handlersOf, resource, type World } from '../../src/ecs/index.js';
import { cellsAround, editBounds, roundEdit, type Edit } from '../../src/edits/edit.js';
import { sealPages } from '../../src/edits/log-codec.js';
import { NO_STROKE, type Rewind } from '../../src/edits/strokes.js';
import { ChangeMeter, sumOf, type LazyTally } from '../../src/edits/measure.js';
import { editRequest, editsFor, type EditRequest } from '../../src/edits/request.js';
import { resolveEdit } from '../../src/edits/resolve.js';
import { resolveStamp } from '../../src/edits/stamp.js';
import { oppositeOf, UNITS_PER_CUBIC_METRE, type Amounts, type Tally } from '../../src/edits/tally.js';
import type { MaterialTable } from '../../src/materials/table.js';
import { enclose, type Box } from '../../src/math/box.js';
import { normalize } from '../../src/math/vector.js';
import { withDeferred } from '../../src/state/deferred.js';
import { InputError, parse } from '../../src/validation/parse.js';
import { checkSpace, fitsInLog } from './edit-space.js';

export const BY_SYSTEM: Editor = { cause: 'system' };

const Meter = defineResource({
  name: 'hadal:changeMeter',
  saved: false,
  create: (world) => new ChangeMeter(resource(world, MaterialsOfGround)),
});

function nameAmounts({ all }: MaterialTable, { removed, added }: Tally): Omit<EditReport, 'bounds'> {
  const byName = (amounts: Amounts) =>
    Object.fromEntries(amounts.flatMap((units, material) => [[all[material].name, units / UNITS_PER_CUBIC_METRE]]));
  return { removed: byName(removed), added: byName(added) };
}

export const describeTally = (world: World, tally: Tally) => nameAmounts(resource(world, Materials), tally);

function describeChange(edit: Edit, editor: Editor, box: Box): TerrainChange {
  const { tool, shape, from, to, reach, strength, softness, material } = edit;
  const normal = tool === 'flatten' ? normalize(edit.normal) : edit.normal;
  const { rotation, stamp } = edit;
  const rare = { ...(rotation && { rotation }), ...(stamp && { mode: stamp.mode }) };
  return {
    tool,
    shape,
    from,
    to,
    reach,
    normal,
    strength,
    softness,
    material,
    ...rare,
    ...editor,
    bounds: cellsAround(box),
  };
}

/** The one way in which rock changes: runs `alter`, which gives what it did, and tells all who follow the rock. */
function changeTerrain(world: World, change: PendingChange, alter: () => LazyTally): LazyTally {
  const followUps = handlersOf(world, TerrainChanging).map((handler) => handler(world, change));
  const tally = alter();
  // Read now, since the report may be read after the world has been disposed.
  const materials = resource(world, Materials);
  const described = describeChange(change.edit, change.editor, change.box);
  emit(
    world,
    TerrainEdited,
    withDeferred(described, ['removed', 'added'], () => nameAmounts(materials, tally())),
  );
  for (const followUp of followUps) followUp?.();
  return tally;
}

/** Whether all of these edits may be made, and fit in the log. */
export function mayMake(world: World, edits: readonly Edit[], editor: Editor): boolean {
  const judges = editor.cause === 'system' ? [] : handlersOf(world, AllowEdit);
  return (
    fitsInLog(world, edits) &&
    judges.every((allows) =>
      edits.every((edit) => allows(world, describeChange(edit, editor, editBounds(edit))) !== false),
    )
  );
}

/** The same, but if not it emits `EditRefused`. */
export function admitEdits(world: World, edits: readonly Edit[], editor: Editor): boolean {
  const isAdmitted = mayMake(world, edits, editor);
  if (!isAdmitted) emit(world, EditRefused, editor);
  return isAdmitted;
}

/** Adds an edit to the log, and gives what it did; or nothing, with nothing changed, if the log is full. */
export function applyEdit(world: World, edit: Edit, editor = BY_SYSTEM, stroke = NO_STROKE): LazyTally | undefined {
  if (!fitsInLog(world, [edit])) return void emit(world, EditRefused, editor);
  const log = resource(world, Edits);
  const resolved = resolveEdit(
    resource(world, Ground),
    edit.stamp ? resolveStamp(edit, resource(world, Materials)) : edit,
  );
  return changeTerrain(world, { edit: resolved, editor, box: editBounds(resolved), stroke }, () => {
    const tally = resource(world, Meter).ofEdit(resolved, stroke);
    log.append(resolved, stroke, editor.player);
    sealPages(log);
    return tally;
  });
}

/** Undoes or redoes a player's stroke, if there is one. */
export function rewindStroke(world: World, way: Rewind, player: number): void {
  const log = resource(world, Edits);
  const stroke = log.strokes.nextTo(way, player);
  if (!stroke) return;
  const change = {
    edit: log.edit(stroke.firstEdit),
    editor: { cause: way, player },
    box: stroke.box,
    stroke: NO_STROKE,
    rewound: stroke,
  };
  changeTerrain(world, change, () => {
    const tally = resource(world, Meter).ofStroke(stroke);
    log.rewind(way, player);
    return way === 'undo' ? () => oppositeOf(tally()) : tally;
  });
}

/** For systems: edits at once, as `sim.edit` does at the next tick. No player's undo takes it back. One that is refused has removed and added nothing. */
export function edit(world: World, request: EditRequest): EditReport {
  requirePlugin(world, 'edits', 'edit');
  const edits = editsFor(parse('edit', editRequest, request), resource(world, Materials), (id) =>
    resource(world, Edits).volumes.get(id),
  );
  if (edits.length === 0) throw new InputError('edit: this world has no volume of that id');
  checkSpace(world, 'edit', edits);
  const sum = sumOf(admitEdits(world, edits, BY_SYSTEM) ? edits.flatMap((each) => applyEdit(world, each) ?? []) : []);
  const bounds = cellsAround(edits.map((each) => editBounds(roundEdit(each))).reduce(enclose));
  return { bounds, ...describeTally(world, sum) };
}
