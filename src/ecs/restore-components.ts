import { InputError, parse, refuse } from '../validation/parse.js';
import { isNumberType, NUMBER_COLUMNS, valueOf, type FieldType } from './columns.js';
import type { Component, World } from './definitions.js';
import { assignStableId, attach, entityOf, keepStableId, spawn, store } from './entities.js';
import { declaredOr, registryOf } from './registry.js';
import type { ComponentData, Snapshot } from './saved-data.js';

type SavedColumns = ComponentData['fields'];

function typeOf(values: SavedColumns[string]): FieldType {
  const [type] = Object.entries(NUMBER_COLUMNS).find(([, Numbers]) => values instanceof Numbers) ?? [valueOf()];
  return type as FieldType;
}

/** Whether a field that was given `value` holds it. An f32 may round it, as it would in play. */
function holds(type: FieldType, value: unknown, stored: unknown): boolean {
  if (!isNumberType(type)) return type !== 'string' || typeof value === 'string';
  if (typeof value !== 'number') return false;
  return type === 'f32' || type === 'f64' ? Number.isFinite(stored) === Number.isFinite(value) : stored === value;
}

/** A field that goes while another comes may have been renamed, and only the plugin's author knows. */
function refuseRenames({ name, fields }: Component, saved: SavedColumns): void {
  const lost = Object.keys(saved).find((field) => !Object.hasOwn(fields, field));
  const gained = Object.keys(fields).find((field) => !Object.hasOwn(saved, field));
  if (lost === undefined || gained === undefined) return;
  throw new InputError(
    `component "${name}" was saved with the field "${lost}", and now has "${gained}" instead; ` +
      `raise its plugin's \`version\`, and call renameField or dropField in its \`migrate\``,
  );
}

/** Gives the members' entities. Fields that the component has gained start at their defaults; lost ones are dropped. */
function restoreComponent(world: World, name: string, members: Uint32Array, saved: SavedColumns): number[] {
  const fields = Object.fromEntries(Object.entries(saved).map(([field, values]) => [field, typeOf(values)]));
  const component = declaredOr(registryOf(world).components, { name, fields });
  if (component.saved === false) return [];
  refuseRenames(component, saved);
  const entities = Array.from(members, (id) => entityOf(world, id) ?? -1);
  if (entities.includes(-1)) throw new InputError(`component "${name}" belongs to an entity that does not exist`);
  for (const entity of entities) attach(world, entity, component);
  for (const [field, column] of Object.entries(store(world, component))) {
    if (!Object.hasOwn(saved, field)) continue;
    const [type, values] = [component.fields[field], saved[field]];
    if (values.length !== entities.length) throw new InputError(`component "${name}": its "${field}" is damaged`);
    entities.forEach((entity, n) => {
      if (values[n] === undefined && typeof type === 'string') return;
      if (typeof type === 'object' && type.schema)
        parse(`component "${name}", field "${field}"`, type.schema, values[n]);
      column[entity] = values[n];
      if (holds(type, values[n], column[entity])) return;
      refuse(`component "${name}"`, `the saved "${field}"`, values[n], `a value that fits its type, ${type as string}`);
    });
  }
  return entities;
}

/** Gives an empty world a snapshot's tick, entities and components. */
export function restoreComponents(world: World, { tick, lastStableId, ids, components }: Snapshot): void {
  world.tick = tick;
  if (ids.some((id) => id === 0 || id > lastStableId))
    throw new InputError('an entity has an id that was never issued');
  registryOf(world).lastStableId = lastStableId;
  for (const id of ids) assignStableId(world, spawn(world), id);
  const hasComponent: boolean[] = [];
  for (const [name, { ids, fields }] of components) {
    for (const entity of restoreComponent(world, name, ids, fields)) hasComponent[entity] = true;
  }
  for (const entity of registryOf(world).entitiesByStableId.values()) {
    if (!hasComponent[entity]) keepStableId(world, entity);
  }
}
