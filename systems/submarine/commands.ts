import * as z from 'zod/mini';
import { findPlayer } from '../../components/player.js';
import { Controls, Hull } from '../../components/submarine.js';
import { defineCommand, defineOverride, has, store } from '../../src/ecs/index.js';
import { flag, numberIn } from '../../src/validation/fields.js';
import { checkSender, Teleport } from '../players/commands.js';
import { placeSubmarine } from './place-submarine.js';

const axis = z.optional(numberIn(-1, 1));
const button = z.optional(flag);

/** Every control let go. */
export const AT_REST = { throttle: 0, yaw: 0, pitch: 0, lift: 0, drill: false, deposit: false } as const;

/** The command behind `sim.control`. Each control that it names is held until changed; the others stay as they are. */
export const Control = defineCommand({
  name: 'control',
  schema: z.strictObject({ throttle: axis, yaw: axis, pitch: axis, lift: axis, drill: button, deposit: button }),
  check: checkSender,
  apply(world, held) {
    const entity = findPlayer(world);
    if (entity === undefined || !has(world, entity, Controls)) return;
    const controls = store(world, Controls);
    for (const name of Object.keys(held) as (keyof typeof held)[]) {
      if (held[name] !== undefined) controls[name][entity] = Number(held[name]);
    }
  },
});

/** A submarine stops, and is kept out of rock. */
export const teleportSubmarine = defineOverride({
  command: Teleport,
  apply(world, request, next) {
    const entity = findPlayer(world);
    if (entity !== undefined && has(world, entity, Hull)) placeSubmarine(world, request.position, entity);
    else next(request);
  },
});
