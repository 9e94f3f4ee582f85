// What a host tells a world about its guests. It is state, so that it reaches every copy, the save and the recording.
import * as z from 'zod/mini';
import { Away, findPlayer, Guest } from '../../components/player.js';
import { FIRST_PLAYER, SurviveFault } from '../../src/ecs/commands.js';
import {
  attach,
  defineCommand,
  defineComponent,
  despawn,
  detach,
  onHook,
  query,
  spawn,
  store,
  type World,
} from '../../src/ecs/index.js';

/** One entity has it in a world that is hosted, or has been. `until` is the last tick of that. */
export const Hosted = defineComponent({ name: 'hadal:hosted', fields: { until: 'f64' } });

export function isHosted(world: World): boolean {
  const hosted = store(world, Hosted);
  return query(world, [hosted]).some((entity) => world.tick <= hosted.until[entity]);
}

/** Or a guest who could make a command or a system throw would end the dive for everyone. */
export const surviveWhileHosted = onHook(SurviveFault, isHosted);

/** Either way no guest is connected. Once hosting ends, player 1 is the local player again. */
export const SetHosted = defineCommand({
  name: 'hadal:setHosted',
  schema: z.strictObject({ isHosted: z.boolean() }),
  hostOnly: true,
  apply(world, { isHosted }) {
    for (const entity of query(world, [store(world, Hosted)])) despawn(world, entity);
    spawn(world, [Hosted, { until: isHosted ? Infinity : world.tick }]);
    for (const entity of query(world, [store(world, Guest)])) attach(world, entity, Away);
    const first = findPlayer(world, FIRST_PLAYER);
    if (!isHosted && first !== undefined) detach(world, first, Away);
  },
});

/** A guest has connected, as the sender. */
export const Arrive = defineCommand({
  name: 'hadal:arrive',
  schema: z.strictObject({ name: z.string(), seat: z.string() }),
  hostOnly: true,
  apply(world, guest) {
    const entity = findPlayer(world);
    if (entity === undefined) return;
    attach(world, entity, Guest, guest);
    detach(world, entity, Away);
  },
});

/** The sender's guest has gone. With `forGood`, the submarine is no longer theirs. */
export const Depart = defineCommand({
  name: 'hadal:depart',
  schema: z.strictObject({ forGood: z.boolean() }),
  hostOnly: true,
  apply(world, { forGood }) {
    const entity = findPlayer(world);
    if (entity === undefined) return;
    attach(world, entity, Away);
    if (forGood) detach(world, entity, Guest);
  },
});
