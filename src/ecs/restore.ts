import { addEntity } from 'bitecs';
import * as z from 'zod/mini';
import { wholeNumberIn } from '../validation/fields.js';
import { InputError, parse } from '../validation/parse.js';
import { isNumberType, MAX_ENTITIES, NUMBER_COLUMNS, valueOf, type FieldType, type Store } from './columns.js';
import { checkQueuedCommands } from './commands.js';
import type { Component, Resource, World } from './definitions.js';
import { assignStableId, attach, entityOf, store } from './entities.js';
import { registryOf } from './registry.js';
import { setResource } from './resources.js';
import type { Snapshot } from './snapshot.js';

const ids = z.instanceof(Uint32Array).check(z.maxLength(MAX_ENTITIES));
const column = z.custom<Store[string]>((value) => Array.isArray(value) || ArrayBuffer.isView(value));

export const snapshotSchema: z.ZodMiniType<Snapshot> = z.object({
  tick: wholeNumberIn(0, Number.MAX_SAFE_INTEGER),
  lastStableId: z.uint32(),
  ids,
  components: z.map(z.string(), z.object({ ids, fields: z.record(z.string(), column) })),
  resources: z.map(z.string(), z.unknown()),
});

function typeOf(values: Store[string]): FieldType {
  const [type] = Object.entries(NUMBER_COLUMNS).find(([, Numbers]) => values instanceof Numbers) ?? [valueOf()];
  return type as FieldType;
}

/** A plugin that is not installed gets stand-in definitions, so that its data lives on and is saved again. */
function definitionFor<Item extends Component | Resource>(declared: Map<string, Item>, standIn: Item): Item {
  if (!declared.has(standIn.name)) declared.set(standIn.name, standIn);
  return declared.get(standIn.name)!;
}

/** Fields that the component has gained start at their defaults; those that it has lost are dropped. */
function restoreComponent(world: World, name: string, members: Uint32Array, saved: Store): void {
  const fields = Object.fromEntries(Object.entries(saved).map(([field, values]) => [field, typeOf(values)]));
  const component = definitionFor(registryOf(world).components, { name, fields });
  if (component.saved === false) return;
  const entities = Array.from(members, (id) => entityOf(world, id) ?? -1);
  if (entities.includes(-1)) throw new InputError(`component "${name}" belongs to an entity that does not exist`);
  for (const entity of entities) attach(world, entity, component);
  for (const [field, column] of Object.entries(store(world, component))) {
    if (!Object.hasOwn(saved, field)) continue;
    if (
      saved[field].length !== entities.length ||
      isNumberType(fields[field]) !== isNumberType(component.fields[field])
    ) {
      throw new InputError(`component "${name}": the saved "${field}" does not fit that field's type`);
    }
    entities.forEach((entity, n) => (column[entity] = saved[field][n]));
  }
}

/** Fills a world that has not been set up or stepped. */
export function restore(world: World, snapshot: Snapshot): void {
  const registry = registryOf(world);
  world.tick = snapshot.tick;
  if (snapshot.ids.some((id) => id === 0 || id > snapshot.lastStableId))
    throw new InputError('an entity has an id that was never issued');
  registry.lastStableId = snapshot.lastStableId;
  for (const id of snapshot.ids) assignStableId(world, addEntity(world), id);
  for (const [name, { ids, fields }] of snapshot.components) restoreComponent(world, name, ids, fields);
  for (const [name, value] of snapshot.resources) {
    const definition = definitionFor(registry.resources, { name, create: () => value });
    const { saved, schema } = definition;
    if (schema) parse(`resource "${name}"`, schema, value);
    if (saved !== false) setResource(world, definition, typeof saved === 'object' ? saved.load(value, world) : value);
  }
  checkQueuedCommands(world);
}
