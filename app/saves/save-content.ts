import * as z from 'zod/mini';
import { positionOf } from '../../components/submarine.js';
import { BaseTerrain } from '../../components/terrain.js';
import { resource, type World } from '../../src/ecs/index.js';
import { snapshotSchema } from '../../src/ecs/restore.js';
import { Roster, rosterSchema } from '../../src/ecs/roster.js';
import { capture } from '../../src/ecs/snapshot.js';
import { probeFunction, probesSchema } from '../../src/terrain/identity.js';

export const saveSchema = z.object({
  plugins: rosterSchema,
  state: snapshotSchema,
  /** For a function terrain: its values around the submarine. */
  probes: z.optional(probesSchema),
});

export type SaveContent = z.output<typeof saveSchema>;

export function captureSave(world: World): SaveContent {
  const { source } = resource(world, BaseTerrain);
  const probes = source && probeFunction(source, positionOf(world));
  return { plugins: new Map(resource(world, Roster)), state: capture(world, 'save'), probes };
}
