import * as z from 'zod/mini';
import { allPlayersOf } from '../../components/player.js';
import { positionOf } from '../../components/pose.js';
import { BaseTerrain } from '../../components/terrain.js';
import { resource, type World } from '../../src/ecs/index.js';
import { registryOf } from '../../src/ecs/registry.js';
import { snapshotSchema } from '../../src/ecs/restore.js';
import { PluginManifest, manifestSchema } from '../../src/ecs/plugin-manifest.js';
import { capture } from '../../src/ecs/snapshot.js';
import { probeFunction, probesSchema } from '../../src/terrain/identity.js';

export const saveSchema = z.object({
  plugins: manifestSchema,
  /** Core plugins that were left out or replaced. */
  without: z.array(z.string()),
  state: snapshotSchema,
  /** For a function terrain: its values around the first player. */
  probes: z.optional(probesSchema),
});

export type SaveContent = z.output<typeof saveSchema>;

export function captureSave(world: World): SaveContent {
  const { source } = resource(world, BaseTerrain);
  const [near] = allPlayersOf(world).map((player) => positionOf(world, player));
  const probes = source && near && probeFunction(source, near);
  const without = registryOf(world).leftOut.map(({ name }) => name);
  return { plugins: new Map(resource(world, PluginManifest)), without, state: capture(world, 'save'), probes };
}
