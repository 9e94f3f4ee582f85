import * as z from 'zod/mini';
import { Controls, playerOf } from '../../components/submarine.js';
import { Edits, Ground } from '../../components/terrain.js';
import { defineCommand, resource, store, type World } from '../../src/ecs/index.js';
import { hardEdit, MAX_RADIUS } from '../../src/edits/edit.js';
import { boxAround, type Box } from '../../src/math/box.js';
import { flag, numberIn, oneOf, position, positiveUpTo } from '../../src/validation/fields.js';
import { applyEdit } from './apply-edit.js';
import { placeSubmarine } from './place-submarine.js';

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
    for (const name of Object.keys(held) as (keyof typeof held)[]) controls[name][playerOf(world)] = Number(held[name]);
  },
});

export const Teleport = defineCommand({
  name: 'teleport',
  schema: z.strictObject({ position }),
  check: (world, { position }) => checkTerrainIn(world, boxAround(position, 8)),
  apply: (world, { position }) => placeSubmarine(world, position),
});

export const EditTerrain = defineCommand({
  name: 'edit',
  schema: z.strictObject({ tool: oneOf(['carve', 'fill']), center: position, radius: positiveUpTo(MAX_RADIUS) }),
  check: (world, { center, radius }) => checkTerrainIn(world, boxAround(center, radius)),
  apply(world, { tool, center, radius }) {
    applyEdit(world, hardEdit(tool, center, center, radius), resource(world, Edits).strokeAfter());
  },
});
