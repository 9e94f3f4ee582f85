import { Away, Guest, Player, PlayerIds } from '../../components/player.js';
import type { Plugin } from '../../components/plugin.js';
import { Random } from '../../components/random.js';
import { BaseTerrain, Materials } from '../../components/terrain.js';
import { Transform, Velocity } from '../../components/transform.js';
import { FIRST_PLAYER } from '../../src/ecs/commands.js';
import { defineResource, resource } from '../../src/ecs/index.js';
import type { ReadonlyVec3 } from '../../src/math/vector.js';
import { AddPlayer, admitPlayers, Leave, spawnPlayer, Teleport } from './commands.js';
import { Arrive, Depart, Hosted, SetHosted, surviveWhileHosted } from './guests.js';

/** The `spawn` option. */
export const FirstSpawn = defineResource({
  name: 'spawn',
  saved: false,
  create: (): ReadonlyVec3 | undefined => undefined,
});

/** What no world is without: its seed, places and players. A new world has player 1. */
export const players: Plugin = {
  name: 'hadal:players',
  components: [Transform, Velocity, Player, Guest, Away, Hosted],
  resources: [BaseTerrain, Materials, Random, PlayerIds],
  commands: [AddPlayer, Leave, Teleport, SetHosted, Arrive, Depart],
  hooks: [admitPlayers, surviveWhileHosted],
  setup: (world) => void spawnPlayer(world, FIRST_PLAYER, resource(world, FirstSpawn)),
};
