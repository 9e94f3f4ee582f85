import * as bitecs from 'bitecs';
import { InputError, oneOfNames, refuse } from '../validation/parse.js';
import { createColumn, emptyValue, makeRoom, MAX_ENTITIES, type Fields, type Store, type Values } from './columns.js';
import type { Component, World } from './definitions.js';
import { isDeclared, refuseIfLeftOut } from './plugins.js';
import { registryOf } from './registry.js';

/** The bitecs tag of entities that have a stable id. It holds no data, so worlds can share it. */
const HasStableId = {};

export function trackStableIds(world: World): void {
  const { stableIds, entitiesByStableId } = registryOf(world);
  bitecs.observe(world, bitecs.onRemove(HasStableId), (entity: number) => {
    refuseInFrame(world);
    entitiesByStableId.delete(stableIds[entity]);
    stableIds[entity] = 0;
  });
}

function refuseInFrame(world: World): void {
  if (registryOf(world).running !== 'frame') return;
  throw new InputError('saved entities change only in the tick: send a command, or use a `saved: false` component');
}

export function assignStableId(world: World, entity: number, id: number): void {
  const { stableIds, entitiesByStableId } = registryOf(world);
  stableIds[entity] = id;
  entitiesByStableId.set(id, entity);
  bitecs.addComponent(world, entity, HasStableId);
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

  // bitecs recycles ids with their old data, so every field is set on every add, however the add was made.
  bitecs.observe(world, bitecs.onAdd(created), (entity: number) => {
    if (entity >= MAX_ENTITIES) throw new InputError(`a world holds fewer than ${MAX_ENTITIES} entities`);
    for (const { column, initial } of fields) {
      makeRoom(column, entity);
      column[entity] = typeof initial === 'object' ? structuredClone(initial) : initial;
    }
    if (!isSaved) return;
    refuseInFrame(world);
    if (!stableId(world, entity)) assignStableId(world, entity, ++registry.lastStableId);
  });
  bitecs.observe(world, bitecs.onRemove(created), (entity: number) => {
    if (isSaved) refuseInFrame(world);
    for (const { column, empty } of fields) if (Array.isArray(column)) column[entity] = empty;
  });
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
  const entries = Object.entries(values);
  for (const [name] of entries) {
    if (!Object.hasOwn(columns, name)) refuse(component.name, 'field', name, oneOfNames(name, Object.keys(columns)));
  }
  for (const required of component.requires ?? []) attach(world, entity, required);
  bitecs.addComponent(world, entity, columns);
  for (const [name, value] of entries) if (value !== undefined) columns[name][entity] = value;
}

/** A component that another of the entity's requires cannot be taken away, since a load would bring it back. */
export function detach(world: World, entity: number, component: Component): void {
  for (const other of registryOf(world).stores.keys()) {
    if (!other.requires?.includes(component) || !has(world, entity, other)) continue;
    throw new InputError(`component "${component.name}" is required by "${other.name}"; detach that first`);
  }
  bitecs.removeComponent(world, entity, store(world, component));
}

export const has = (world: World, entity: number, component: Component): boolean =>
  bitecs.hasComponent(world, entity, store(world, component));

/** A component with its first values, as `spawn` takes it. */
export type Part<F extends Fields> = Component<F> | readonly [Component<F>, NoInfer<Partial<Values<F>>>];

/** Makes an entity: `spawn(world, Age, [Position, { y: 10 }])`. */
export function spawn<Parts extends Fields[]>(world: World, ...parts: { [N in keyof Parts]: Part<Parts[N]> }): number {
  const entity = bitecs.addEntity(world);
  for (const part of parts as Part<Fields>[]) {
    if ('name' in part) attach(world, entity, part);
    else attach(world, entity, ...part);
  }
  return entity;
}

export const despawn = (world: World, entity: number): void => bitecs.removeEntity(world, entity);

/**
 * bitecs's query, as a copy in order of stable id. bitecs's own order depends on past removals, so it would differ
 * after a load, and its live list skips entities when a loop removes some.
 */
export function query(world: World, terms: bitecs.QueryTerm[]): number[] {
  const { stableIds, components } = registryOf(world);
  for (const term of terms as Component[]) {
    if (components.get(term.name) !== term) continue;
    throw new InputError(`query: "${term.name}" is a definition; expected its store, as in store(world, ...)`);
  }
  return Array.from(bitecs.query(world, terms)).sort((a, b) => (stableIds[a] ?? 0) - (stableIds[b] ?? 0));
}

export const countEntities = (world: World): number => bitecs.getAllEntities(world).length;
