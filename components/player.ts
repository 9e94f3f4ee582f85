import * as z from 'zod/mini';
import {
  defineComponent,
  defineHook,
  defineResource,
  has,
  query,
  senderOf,
  store,
  type World,
} from '../src/ecs/index.js';
import { registryOf } from '../src/ecs/registry.js';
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

/** A player who came over the network. `seat` is the hash of the key by which they come back. */
export const Guest = defineComponent({ name: 'hadal:guest', fields: { name: 'string', seat: 'string' } });

/** A guest who is not connected. Their submarine waits for them, and nothing wakes around it. */
export const Away = defineComponent({ name: 'hadal:away', fields: {} });

/** Asked by a host about each command from a guest, who is the sender meanwhile. One `false` refuses it. */
export const AllowGuestCommand = defineHook<(world: World, name: string, payload: unknown) => boolean>({
  name: 'hadal:allowGuestCommand',
});

/** Whether this is a guest's copy of a world that a host runs. Copies differ in this, so no tick may depend on it. */
export const isGuestCopy = (world: World): boolean => registryOf(world).outbox !== undefined;

/** Player 1, except in a guest's copy. */
export const localPlayerId = (world: World): number => registryOf(world).localPlayer;

/** Every player's entity, in the order that they joined. */
export const allPlayersOf = (world: World): number[] => query(world, [store(world, Player)]);

/** The same, without those who are away. */
export function playersOf(world: World): number[] {
  return allPlayersOf(world).filter((entity) => !has(world, entity, Away));
}

/** The name that a guest gave, if the entity is one. */
export const guestNameOf = (world: World, entity: number): string | undefined =>
  has(world, entity, Guest) ? store(world, Guest).name[entity] : undefined;

/** A player's entity, or undefined if they are not in the world. By default that of `senderOf`. */
export function findPlayer(world: World, id = senderOf(world)): number | undefined {
  const ids = store(world, Player).id;
  return allPlayersOf(world).find((entity) => ids[entity] === id);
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
