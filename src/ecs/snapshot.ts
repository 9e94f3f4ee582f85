import { oneNaN, PlainCopier } from '../state/copy-plain.js';
import { murmurHash } from '../state/murmur-hash.js';
import { bytesOf, hashState } from '../state/plain-data.js';
import { isNumberType, NUMBER_COLUMNS } from './columns.js';
import type { Component, Resource, World } from './definitions.js';
import { store } from './entities.js';
import { query } from './queries.js';
import { registryOf } from './registry.js';
import { findDeletedKeys } from './resource-defaults.js';
import { resource } from './resources.js';
import type { ComponentData, Snapshot } from './saved-data.js';

const savedOnes = <Item extends Component | Resource>(items: Map<string, Item>): Item[] =>
  [...items.values()].filter(({ saved }) => saved !== false).sort((a, b) => (a.name < b.name ? -1 : 1));

function gather<Numbers extends Record<number, number>>(into: Numbers, column: ArrayLike<number>, entities: number[]) {
  for (let n = 0; n < entities.length; n++) into[n] = column[entities[n]];
  return into;
}

function captureComponent(world: World, component: Component, members: number[], copier: PlainCopier): ComponentData {
  const { stableIds } = registryOf(world);
  const columns = store(world, component);
  const owner = `component "${component.name}"`;
  const fields = Object.keys(columns)
    .sort()
    .map((name): [string, ComponentData['fields'][string]] => {
      const type = component.fields[name];
      const column = columns[name];
      if (!isNumberType(type)) return [name, members.map((entity) => copier.copy(column[entity], owner, name))];
      return [name, gather(new NUMBER_COLUMNS[type](members.length), column as ArrayLike<number>, members)];
    });
  return { ids: gather(new Uint32Array(members.length), stableIds, members), fields: Object.fromEntries(fields) };
}

function captureResource(world: World, definition: Resource, purpose: 'hash' | 'save', copier: PlainCopier): unknown {
  const { name, saved } = definition;
  const value = resource(world, definition);
  const owner = `resource "${name}"`;
  if (typeof saved !== 'object') return copier.copy(value, owner);
  if (purpose === 'hash' && saved.digest) return copier.copy(saved.digest(value), owner);
  return saved.detached ? saved.save(value) : copier.copy(saved.save(value), owner);
}

const membersOf = (world: World, component: Component): number[] => query(world, [store(world, component)]);

/** For a hash, resources may stand in by their digests. Without `ambient`, such resources and entities are left out. */
export function capture(world: World, purpose: 'hash' | 'save', { ambient = true } = {}): Snapshot {
  // A `create` may spawn or draw, so all have run before anything is read.
  for (const definition of savedOnes(registryOf(world).resources)) resource(world, definition);
  const { components, resources, lastStableId, entitiesByStableId } = registryOf(world);
  const copier = new PlainCopier(purpose);
  const isLeftOut = (definition: Component | Resource) => !ambient && definition.ambient;
  const leftOut = new Set(
    savedOnes(components)
      .filter(isLeftOut)
      .flatMap((each) => membersOf(world, each)),
  );
  const captured = savedOnes(components).map((each) => {
    const members = membersOf(world, each);
    const kept = leftOut.size > 0 ? members.filter((entity) => !leftOut.has(entity)) : members;
    return [each.name, captureComponent(world, each, kept, copier)] as const;
  });
  const keptResources = savedOnes(resources).filter((each) => !isLeftOut(each));
  const snapshot: Snapshot = {
    tick: world.tick,
    lastStableId,
    ids: new Uint32Array([...entitiesByStableId.keys()]).sort(),
    components: new Map(captured.filter(([, { ids }]) => ids.length > 0)),
    resources: new Map(keptResources.map((each) => [each.name, captureResource(world, each, purpose, copier)])),
    deletedKeys: new Map(),
  };
  return purpose === 'save' ? { ...snapshot, deletedKeys: findDeletedKeys(world, snapshot) } : snapshot;
}

/** Encoding would copy a long column several times. A short one is quicker to encode as a list. */
function digestOf(column: ComponentData['fields'][string] | Uint32Array): unknown {
  if (Array.isArray(column)) return column;
  if (column.length >= 64) return murmurHash(bytesOf(column));
  const list = [];
  for (let n = 0; n < column.length; n++) list.push(oneNaN(column[n]));
  return list;
}

export const digestComponents = ({ components }: Snapshot): unknown[] =>
  [...components].map(([name, { ids, fields }]) => [
    name,
    Object.keys(fields),
    [ids, ...Object.values(fields)].map(digestOf),
  ]);

export function hashWorld(world: World): string {
  const state = capture(world, 'hash');
  return hashState([
    state.tick,
    state.lastStableId,
    digestOf(state.ids),
    digestComponents(state),
    [...state.resources],
  ]);
}
