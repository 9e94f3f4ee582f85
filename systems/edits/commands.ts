import * as z from 'zod/mini';
import { EditRefused, LatestStrokes } from '../../components/edits.js';
import { Edits, Materials } from '../../components/terrain.js';
import { defineCommand, emit, resource, senderOf, type Command, type World } from '../../src/ecs/index.js';
import type { Edit } from '../../src/edits/edit.js';
import type { Rewind } from '../../src/edits/strokes.js';
import { editRequest, editsFor, packedVolumeOf, type FindVolume } from '../../src/edits/request.js';
import { boundsRead } from '../../src/edits/resolve.js';
import type { MaterialTable } from '../../src/materials/table.js';
import { InputError } from '../../src/validation/parse.js';
import { checkTerrainIn } from '../terrain/queries.js';
import { admitEdits, applyEdit, rewindStroke } from './apply-edit.js';
import { checkSpace, editsOfPayload } from './edit-space.js';
import { costOfEdits, costOfRewind, strokeAfter } from './cost.js';
import { arrivedVolume, expectedVolume, SendVolume } from './volumes.js';

interface EditCommand<Schema extends z.core.$ZodType> extends Pick<Command<Schema>, 'queueAs'> {
  readonly name: string;
  readonly schema: Schema;
  readonly editsFor: (payload: z.output<Schema>, materials: MaterialTable, findVolume: FindVolume) => Edit[];
  /** Gives the stroke that the edits join. By default they begin one. */
  readonly strokeFor?: (world: World, player: number, payload: z.output<Schema>, edits: readonly Edit[]) => number;
}

/** A command that adds edits to the log: all of them, or none. */
export function defineEditCommand<Schema extends z.core.$ZodType>(definition: EditCommand<Schema>): Command<Schema> {
  const { editsFor, strokeFor, ...shared } = definition;
  const { name } = shared;
  const expectedEdits = (world: World, payload: unknown) =>
    editsFor(payload as z.output<Schema>, resource(world, Materials), (id) => expectedVolume(world, id));
  const command = defineCommand({
    ...shared,
    cost: (world, payload) => costOfEdits(expectedEdits(world, payload)),
    check(world, payload) {
      const edits = expectedEdits(world, payload);
      if (edits.length === 0) throw new InputError(`${name}: this world has no volume of that id`);
      checkSpace(world, name, edits);
      for (const edit of edits) checkTerrainIn(world, boundsRead(edit));
    },
    apply(world, payload) {
      const edits = editsFor(payload, resource(world, Materials), (id) => arrivedVolume(world, id));
      const editor = { cause: 'edit', player: senderOf(world) } as const;
      if (edits.length === 0) return emit(world, EditRefused, editor);
      if (!admitEdits(world, edits, editor)) return;
      const stroke =
        strokeFor?.(world, editor.player, payload, edits) ?? resource(world, Edits).strokes.after(editor.player);
      for (const edit of edits) applyEdit(world, edit, editor, stroke);
    },
  });
  editsOfPayload.set(command, expectedEdits);
  return command;
}

/** The command behind `sim.edit`. It begins a stroke of the sender's, unless it `continues` their last. */
export const EditTerrain = defineEditCommand({
  name: 'edit',
  schema: editRequest,
  editsFor,
  queueAs(world, input, { volume, scale }) {
    if (typeof volume !== 'object') return [{ name: 'edit', input }];
    const packed = packedVolumeOf(volume, scale);
    const stamp = { name: 'edit', input: { ...input, volume: packed.id } };
    return expectedVolume(world, packed.id) ? [stamp] : [{ name: SendVolume.name, input: packed }, stamp];
  },
  strokeFor(world, player, { continues }, edits) {
    const latest = resource(world, LatestStrokes);
    const stroke = strokeAfter(world, player, continues ? latest.get(player) : undefined, edits);
    latest.set(player, stroke);
    return stroke;
  },
});

const rewindCommand = (way: Rewind) =>
  defineCommand({
    name: way,
    schema: z.optional(z.strictObject({})),
    cost: (world) => costOfRewind(world, way),
    apply: (world) => rewindStroke(world, way, senderOf(world)),
  });

/** The command that takes back the sender's latest stroke, if there is one. */
export const Undo = rewindCommand('undo');
/** The command that repeats the stroke that the sender undid last, if they have begun no other since. */
export const Redo = rewindCommand('redo');

/** How many strokes a player can undo, or redo. */
export const rewindDepth = (world: World, way: Rewind, player = senderOf(world)): number =>
  resource(world, Edits).strokes.depth(way, player);
