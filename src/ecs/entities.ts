import * as bitecs from 'bitecs';
import { InputError, oneOfNames, refuse } from '../validation/parse.js';
import { createColumn, emptyValue, grow, MAX_ENTITIES, type Fields, type Store, type Values } from './columns.js';
import type { Component, World } from './definitions.js';
import { isDeclared, refuseIfLeftOut } from './plugins.js';
import { registryOf, type CachedQuery } from './registry.js';

/** A bitecs tag for an entity that has a stable id and may have no saved component, whose observer would release it. */
const KeepsStableId = Object.freeze({});

function releaseStableId(world: World, entity: number): void {
  const { stableIds, entitiesByStableId } = registryOf(world);
  refuseInFrame(world);
  entitiesByStableId.delete(stableIds[entity]);
  stableIds[entity] = 0;
}

export function trackStableIds(world: World): void {
  bitecs.observe(world, bitecs.onRemove(KeepsStableId), (entity: number) => releaseStableId(world, entity));
}

export const keepStableId = (world: World, entity: number): void =>
  void bitecs.addComponent(world, entity, KeepsStableId);

function refuseInFrame(world: World): void {
  if (registryOf(world).running !== 'frame') return;
  throw new InputError('saved entities change only in the tick: send a command, or use a `saved: false` component');
}

export function assignStableId(world: World, entity: number, id: number): void {
  const { stableIds, entitiesByStableId, unsavedQueries } = registryOf(world);
  stableIds[entity] = id;
  entitiesByStableId.set(id, entity);
  for (const query of unsavedQueries) query.note(entity, true);
}

/** An id to keep in components and resources: it survives saves and is never reused. 0 if nothing of it is saved. */
export const stableId = (world: World, entity: number): number => registryOf(world).stableIds[entity] ?? 0;

/** The entity that has a stable id, or undefined once it is removed. */
export const entityOf = (world: World, id: number): number | undefined => registryOf(world).entitiesByStableId.get(id);

function createStore(world: World, component: Component): Store {
  const registry = registryOf(world);
  const isSaved = component.saved !== false;
  if (isSaved && !isDeclared(world, component)) {
    refuseIfLeftOut(world, 'component', component.name);
    throw new InputError(`component "${component.name}" is not declared; list it in a plugin's \`components\``);
  }
  const fields = Object.entries(component.fields).map(([name, type]) => ({
    name,
    column: createColumn(type),
    empty: emptyValue(type),
    initial: component.defaults?.[name] ?? emptyValue(type),
  }));
  const created: Store = Object.fromEntries(fields.map(({ name, column }) => [name, column]));
  const queries: CachedQuery[] = [];
  let capacity = 0;

  // bitecs recycles ids with their old data, so every field is set on every add, however the add was made.
  bitecs.observe(world, bitecs.onAdd(created), (entity: number) => {
    if (entity >= MAX_ENTITIES) throw new InputError(`a world holds fewer than ${MAX_ENTITIES} entities`);
    if (entity >= capacity) {
      capacity = Math.min(MAX_ENTITIES, 2 * entity);
      for (const { column } of fields) grow(column, capacity);
    }
    for (const { column, initial } of fields) {
      column[entity] = typeof initial === 'object' ? structuredClone(initial) : initial;
    }
    for (const query of queries) query.note(entity, true);
    if (!isSaved) return;
    refuseInFrame(world);
    if (!stableId(world, entity)) assignStableId(world, entity, ++registry.lastStableId);
  });
  bitecs.observe(world, bitecs.onRemove(created), (entity: number) => {
    for (const query of queries) query.note(entity, false);
    if (isSaved) refuseInFrame(world);
    for (const { column, empty } of fields) if (empty !== 0) column[entity] = empty;
    if (!isSaved) return;
    // An entity that is being despawned still has its components here. One that only lost this one does not.
    if (bitecs.hasComponent(world, entity, created)) releaseStableId(world, entity);
    else keepStableId(world, entity);
  });
  registry.queriesByStore.set(created, queries);
  registry.stores.set(component, created);
  return created;
}

/** This world's bitecs store for a component. */
export const store = <F extends Fields>(world: World, component: Component<F>): Store<F> =>
  (registryOf(world).stores.get(component) ?? createStore(world, component)) as Store<F>;

/** Gives an entity a component, or sets fields of the one it has. */
export function attach<F extends Fields>(
  world: World,
  entity: number,
  component: Component<F>,
  values: Partial<Values<F>> = {},
): void {
  const columns: Store = store(world, component);
  const names = Object.keys(values);
  for (const name of names) {
    if (!Object.hasOwn(columns, name)) refuse(component.name, 'field', name, oneOfNames(name, Object.keys(columns)));
  }
  for (const required of component.requires ?? []) attach(world, entity, required);
  bitecs.addComponent(world, entity, columns);
  for (const name of names) {
    const value = values[name];
    if (value !== undefined) columns[name][entity] = component.fields[name] === 'f64' ? Number(value) : value;
  }
}

/** A component that another of the entity's requires cannot be taken away, since a load would bring it back. */
export function detach(world: World, entity: number, component: Component): void {
  for (const other of registryOf(world).stores.keys()) {
    if (!other.requires?.includes(component) || !has(world, entity, other)) continue;
    throw new InputError(`component "${component.name}" is required by "${other.name}"; detach that first`);
  }
  bitecs.removeComponent(world, entity, store(world, component));
}

/** Whether an entity has a component now. Throws if no plugin of the world lists that component. */
export const has = (world: World, entity: number, component: Component): boolean =>
  bitecs.hasComponent(world, entity, store(world, component));

/** A component with its first values, as `spawn` takes it. */
export type Part<F extends Fields> = Component<F> | readonly [Component<F>, NoInfer<Partial<Values<F>>>];

/** Makes an entity: `spawn(world, Age, [Position, { y: 10 }])`. */
export function spawn<Parts extends Fields[]>(world: World, ...parts: { [N in keyof Parts]: Part<Parts[N]> }): number {
  const entity = bitecs.addEntity(world);
  for (const part of parts as Part<Fields>[]) {
    if ('name' in part) attach(world, entity, part);
    else attach(world, entity, part[0], part[1]);
  }
  return entity;
}

/** Removes an entity with all its components. Its number may be reused; its stable id never is. */
export function despawn(world: World, entity: number): void {
  // The observers refuse too, but only once bitecs has begun.
  if (stableId(world, entity)) refuseInFrame(world);
  bitecs.removeEntity(world, entity);
}

export const countEntities = (world: World): number => bitecs.getAllEntities(world).length;
