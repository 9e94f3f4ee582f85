import * as z from 'zod/mini';
import { CharacterControls } from '../../components/character.js';
import { findPlayer } from '../../components/player.js';
import { defineCommand, has, store } from '../../src/ecs/index.js';
import { flag, numberIn } from '../../src/validation/fields.js';
import { checkSender } from '../players/commands.js';

const axis = z.optional(numberIn(-1, 1));

/** Sets some of the controls of the sender's character. */
export const ControlCharacter = defineCommand({
  name: 'hadal:controlCharacter',
  schema: z.strictObject({ forward: axis, strafe: axis, yaw: axis, pitch: axis, lift: axis, jump: z.optional(flag) }),
  check: checkSender,
  cost: () => 0,
  apply(world, held) {
    const entity = findPlayer(world);
    if (entity === undefined || !has(world, entity, CharacterControls)) return;
    const controls = store(world, CharacterControls);
    for (const name of Object.keys(held) as (keyof typeof held)[])
      controls[name][entity] = Number(held[name] ?? controls[name][entity]);
  },
});
