import * as z from 'zod/mini';
import { defineComponent, defineResource, has, query, senderOf, store, type World } from '../src/ecs/index.js';
import { InputError } from '../src/validation/parse.js';
import { Transform } from './transform.js';

/** An entity that sends commands. Liquid, fish and fog wake around it. Ids count up from 1 and are never reused. */
export const Player = defineComponent({ name: 'hadal:player', fields: { id: 'u32' }, requires: [Transform] });

/** `refused` holds the ids of those who asked to join and were not let in. */
export const PlayerIds = defineResource({
  name: 'hadal:playerIds',
  create: () => ({ last: 1, refused: new Set<number>() }),
  schema: z.object({ last: z.uint32(), refused: z.set(z.uint32()) }),
});

/** Every player's entity, in the order that they joined. */
export const playersOf = (world: World): number[] => query(world, [store(world, Player)]);

/** A player's entity, or undefined if they are not in the world. By default the sender's, and else player 1's. */
export function findPlayer(world: World, id = senderOf(world)): number | undefined {
  const ids = store(world, Player).id;
  return playersOf(world).find((entity) => ids[entity] === id);
}

/** As `findPlayer`, but it throws if there is none. */
export function playerOf(world: World, id = senderOf(world)): number {
  const entity = findPlayer(world, id);
  if (entity === undefined) throw new InputError(`player ${id} is not in the world`);
  return entity;
}

/** The id of the player that an entity is, if it is one. */
export const playerIdOf = (world: World, entity: number): number | undefined =>
  has(world, entity, Player) ? store(world, Player).id[entity] : undefined;
