import { PlainCopier } from '../state/copy-plain.js';
import { hashPlain } from '../state/plain-data.js';
import { isNumberType, NUMBER_COLUMNS, type Store } from './columns.js';
import type { Component, Resource, World } from './definitions.js';
import { query, store } from './entities.js';
import { registryOf } from './registry.js';
import { findDeletedKeys } from './resource-defaults.js';
import { resource } from './resources.js';
import type { ComponentData, Snapshot } from './saved-data.js';

const savedOnes = <Item extends Component | Resource>(items: Map<string, Item>): Item[] =>
  [...items.values()].filter(({ saved }) => saved !== false).sort((a, b) => (a.name < b.name ? -1 : 1));

function captureComponent(world: World, component: Component, copier: PlainCopier): ComponentData {
  const { stableIds } = registryOf(world);
  const columns = store(world, component);
  const members = query(world, [columns]);
  const owner = `component "${component.name}"`;
  const fields = Object.keys(columns)
    .sort()
    .map((name): [string, Store[string]] => {
      const type = component.fields[name];
      const values = members.map((entity) => columns[name][entity]);
      if (isNumberType(type)) return [name, new NUMBER_COLUMNS[type](values as number[])];
      return [name, values.map((value) => copier.copy(value, owner, name))];
    });
  return { ids: new Uint32Array(members.map((entity) => stableIds[entity])), fields: Object.fromEntries(fields) };
}

function captureResource(world: World, definition: Resource, purpose: 'hash' | 'save', copier: PlainCopier): unknown {
  const { name, saved } = definition;
  const value = resource(world, definition);
  const owner = `resource "${name}"`;
  if (typeof saved !== 'object') return copier.copy(value, owner);
  if (purpose === 'hash' && saved.digest) return copier.copy(saved.digest(value), owner);
  return saved.detached ? saved.save(value) : copier.copy(saved.save(value), owner);
}

/** For a hash, resources may stand in by their digests. */
export function capture(world: World, purpose: 'hash' | 'save'): Snapshot {
  // A `create` may spawn or draw, so all have run before anything is read.
  for (const definition of savedOnes(registryOf(world).resources)) resource(world, definition);
  const { components, resources, lastStableId, entitiesByStableId } = registryOf(world);
  const copier = new PlainCopier(purpose);
  const captured = savedOnes(components).map((each) => [each.name, captureComponent(world, each, copier)] as const);
  const snapshot: Snapshot = {
    tick: world.tick,
    lastStableId,
    ids: new Uint32Array(entitiesByStableId.keys()).sort(),
    components: new Map(captured.filter(([, { ids }]) => ids.length > 0)),
    resources: new Map(savedOnes(resources).map((each) => [each.name, captureResource(world, each, purpose, copier)])),
    deletedKeys: new Map(),
  };
  return purpose === 'save' ? { ...snapshot, deletedKeys: findDeletedKeys(world, snapshot) } : snapshot;
}

export const hashWorld = (world: World): string => hashPlain(capture(world, 'hash'));
