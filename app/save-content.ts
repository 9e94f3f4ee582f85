import * as z from 'zod/mini';
import { positionOf } from '../components/submarine.js';
import { BaseTerrain } from '../components/terrain.js';
import { resource, type World } from '../src/ecs/index.js';
import { snapshotSchema } from '../src/ecs/restore.js';
import { capture } from '../src/ecs/snapshot.js';
import { probeFunction, probesSchema } from '../src/terrain/identity.js';
import { Roster } from './core-plugins.js';

export const saveSchema = z.object({
  /** Every plugin that has been set up in this world, installed now or not. */
  plugins: z.array(z.string()),
  state: snapshotSchema,
  /** For a function terrain: its values around the submarine. */
  probes: z.optional(probesSchema),
});

export type SaveContent = z.output<typeof saveSchema>;

export function captureSave(world: World): SaveContent {
  const { source } = resource(world, BaseTerrain);
  const probes = source && probeFunction(source, positionOf(world));
  return { plugins: [...resource(world, Roster)], state: capture(world, 'save'), probes };
}
