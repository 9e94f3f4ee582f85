import * as z from 'zod/mini';
import { Controls, LatestEdit, playerOf } from '../../components/submarine.js';
import { Edits, Ground } from '../../components/terrain.js';
import { attach, defineCommand, resource, store, type World } from '../../src/ecs/index.js';
import { editRequest, editsFor } from '../../src/edits/request.js';
import { boundsRead } from '../../src/edits/resolve.js';
import { boxAround, type Box } from '../../src/math/box.js';
import { flag, numberIn, position } from '../../src/validation/fields.js';
import { applyEdit } from './apply-edit.js';
import { rewindStroke } from './change-terrain.js';
import { defineEditCommand } from './edit-space.js';
import { freeSubmarine, placeSubmarine } from './place-submarine.js';

/** Only a user's function can fail, and a command that would meet the failure is refused whole. */
export function checkTerrainIn(world: World, box: Box): void {
  const ground = resource(world, Ground);
  if (!ground.terrain.isPortable) ground.prefetch(box);
}

const axis = z.optional(numberIn(-1, 1));
const button = z.optional(flag);

export const Control = defineCommand({
  name: 'control',
  schema: z.strictObject({ throttle: axis, yaw: axis, pitch: axis, lift: axis, drill: button, deposit: button }),
  apply(world, held) {
    const controls = store(world, Controls);
    for (const name of Object.keys(held) as (keyof typeof held)[]) {
      if (held[name] !== undefined) controls[name][playerOf(world)] = Number(held[name]);
    }
  },
});

export const Teleport = defineCommand({
  name: 'teleport',
  schema: z.strictObject({ position }),
  check: (world, { position }) => checkTerrainIn(world, boxAround(position, 18)),
  apply: (world, { position }) => placeSubmarine(world, position),
});

export const EditTerrain = defineEditCommand({
  name: 'edit',
  schema: editRequest,
  editsFor,
  check(world, edits) {
    for (const edit of edits) checkTerrainIn(world, boundsRead(edit));
  },
  apply(world, edits, request) {
    const player = playerOf(world);
    attach(world, player, LatestEdit);
    const latest = store(world, LatestEdit).stroke;
    const stroke = resource(world, Edits).strokeAfter(request.continues ? latest[player] : undefined);
    latest[player] = stroke;
    for (const edit of edits) applyEdit(world, edit, 'edit', stroke);
  },
});

function rewindCommand(name: 'undo' | 'redo') {
  return defineCommand({
    name,
    schema: z.optional(z.strictObject({})),
    apply(world) {
      const first = rewindStroke(world, name);
      // Undoing the tunnel that it is in can leave it far from any water but the tunnel's mouth.
      if (first) freeSubmarine(world, first.from);
    },
  });
}

export const Undo = rewindCommand('undo');
export const Redo = rewindCommand('redo');
