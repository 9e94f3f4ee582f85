import * as z from 'zod/mini';
import { allPlayersOf, findPlayer, Player, PlayerIds } from '../../components/player.js';
import { pluginsOf } from '../../components/plugin.js';
import { setPosition } from '../../components/pose.js';
import { Edits } from '../../components/terrain.js';
import { Transform } from '../../components/transform.js';
import { AdmitCommand, defineQueueSummary, FIRST_PLAYER } from '../../src/ecs/commands.js';
import {
  defineCommand,
  despawn,
  isDeclared,
  onHook,
  resource,
  senderOf,
  spawn,
  type Command,
  type World,
} from '../../src/ecs/index.js';
import { registryOf } from '../../src/ecs/registry.js';
import { boxAround } from '../../src/math/box.js';
import type { ReadonlyVec3 } from '../../src/math/vector.js';
import { position } from '../../src/validation/fields.js';
import { InputError, refuse } from '../../src/validation/parse.js';
import { checkTerrainIn } from '../terrain/queries.js';
import { findViewpoint } from './viewpoint.js';

const MAX_PLAYERS = 256;
/** Metres that a player who arrives reads in the same tick. */
const ARRIVAL_REACH = 18;

const defaultSpawn = (world: World): ReadonlyVec3 => (isDeclared(world, Edits) ? findViewpoint(world) : [0, 0, 0]);

/** Puts a player at `spawn`, or by default in open water with a good view. */
export function spawnPlayer(world: World, id: number, spawnAt: ReadonlyVec3 | undefined): number {
  const [x, y, z] = spawnAt ?? defaultSpawn(world);
  return spawn(world, [Player, { id }], [Transform, { x, y, z }]);
}

/** The ids of those whose `AddPlayer` or `Leave` waits in the queue. */
const queuedPlayers = defineQueueSummary(
  'queuedPlayers',
  () => ({ joining: [] as number[], leaving: [] as number[] }),
  (queued, { name, input, sender = FIRST_PLAYER }) => {
    if (name === AddPlayer.name) queued.joining.push((input as { id: number }).id);
    if (name === Leave.name) queued.leaving.push(sender);
  },
);

/** The id for the next `AddPlayer`. */
export const nextPlayerId = (world: World): number =>
  Math.max(resource(world, PlayerIds).last, ...queuedPlayers(world).joining) + 1;

/** Whether a player will be in the world once the commands that wait have been applied. */
export function isExpected(world: World, id: number): boolean {
  const { joining, leaving } = queuedPlayers(world);
  return !leaving.includes(id) && (findPlayer(world, id) !== undefined || joining.includes(id));
}

/** A `check` for commands that act on their sender. In a system an error would stop the world, so there they do nothing. */
export function checkSender(world: World): void {
  const id = senderOf(world);
  if (registryOf(world).running || findPlayer(world, id) !== undefined || isExpected(world, id)) return;
  throw new InputError(`player ${id} is not in the world`);
}

const addPlayerSchema = z.strictObject({ id: z.uint32(), spawn: z.optional(position) });

/** It carries the id, so that the sender knows it at once. */
export const AddPlayer: Command<typeof addPlayerSchema> = defineCommand({
  name: 'hadal:addPlayer',
  schema: addPlayerSchema,
  hostOnly: true,
  check(world, { id, spawn }) {
    if (id !== nextPlayerId(world)) refuse('addPlayer', 'id', id, String(nextPlayerId(world)));
    const count = allPlayersOf(world).length + queuedPlayers(world).joining.length;
    if (count >= MAX_PLAYERS) refuse('addPlayer', 'the number of players', count, `fewer than ${MAX_PLAYERS}`);
    checkTerrainIn(world, boxAround(spawn ?? defaultSpawn(world), ARRIVAL_REACH));
  },
  apply(world, { id, spawn }) {
    if (!resource(world, PlayerIds).refused.delete(id)) return;
    const entity = spawnPlayer(world, id, spawn);
    for (const plugin of pluginsOf(world)) plugin.setupPlayer?.(world, entity);
  },
});

/** An override may refuse an `AddPlayer`. Its id is spent all the same, and what was sent under it is dropped. */
export const admitPlayers = onHook(AdmitCommand, (world, { name, input, sender = FIRST_PLAYER }) => {
  const ids = resource(world, PlayerIds);
  if (sender > ids.last || ids.refused.has(sender)) return false;
  if (name !== AddPlayer.name) return true;
  const { id } = input as { id: number };
  if (id <= ids.last) return false;
  ids.refused.add((ids.last = id));
  return true;
});

const leaveSchema = z.optional(z.strictObject({}));

/** The sender's entity goes. Their edits stay. */
export const Leave: Command<typeof leaveSchema> = defineCommand({
  name: 'hadal:leave',
  schema: leaveSchema,
  hostOnly: true,
  check: checkSender,
  apply(world) {
    const entity = findPlayer(world);
    if (entity !== undefined) despawn(world, entity);
  },
});

/** The command behind `sim.teleport`. A submarine that lands in rock goes to the nearest open water. */
export const Teleport = defineCommand({
  name: 'teleport',
  schema: z.strictObject({ position }),
  // All that wakes around a player is sampled afresh.
  cost: () => 50,
  check(world, { position }) {
    checkSender(world);
    checkTerrainIn(world, boxAround(position, ARRIVAL_REACH));
  },
  apply(world, { position }) {
    const entity = findPlayer(world);
    if (entity !== undefined) setPosition(world, position, entity);
  },
});
