import * as z from 'zod/mini';
import { wholeNumberIn } from '../validation/fields.js';
import { parse } from '../validation/parse.js';
import { MAX_ENTITIES, type Store } from './columns.js';
import { checkQueuedCommands } from './commands.js';
import type { World } from './definitions.js';
import { declaredOr, registryOf } from './registry.js';
import { fillNewKeys } from './resource-defaults.js';
import { setResource } from './resources.js';
import { restoreComponents } from './restore-components.js';
import type { Snapshot } from './saved-data.js';

const ids = z.instanceof(Uint32Array).check(z.maxLength(MAX_ENTITIES));
const column = z.custom<Store[string]>((value) => Array.isArray(value) || ArrayBuffer.isView(value));

export const snapshotSchema: z.ZodMiniType<Snapshot> = z.object({
  tick: wholeNumberIn(0, Number.MAX_SAFE_INTEGER),
  lastStableId: z.uint32(),
  ids,
  components: z.map(z.string(), z.object({ ids, fields: z.record(z.string(), column) })),
  resources: z.map(z.string(), z.unknown()),
  deletedKeys: z.map(z.string(), z.array(z.string())),
});

/** Fills a world that has not been set up or stepped. The world takes the snapshot's data for its own. */
export function restore(world: World, snapshot: Snapshot): void {
  fillNewKeys(world, snapshot);
  restoreComponents(world, snapshot);
  for (const [name, value] of snapshot.resources) {
    const definition = declaredOr(registryOf(world).resources, { name, create: () => undefined });
    const { saved, schema } = definition;
    if (schema) parse(`resource "${name}"`, schema, value);
    if (saved !== false) setResource(world, definition, typeof saved === 'object' ? saved.load(value, world) : value);
  }
  checkQueuedCommands(world);
}
