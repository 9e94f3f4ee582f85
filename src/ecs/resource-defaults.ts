// A key that a resource's `create` has gained since a save starts at its default. A key that play deleted must not
// come back, so a save lists those.
import type { Resource, World } from './definitions.js';
import { registryOf } from './registry.js';
import { restoreComponents } from './restore-components.js';
import { disposeResources } from './resources.js';
import type { Snapshot } from './saved-data.js';

type PlainObject = Record<string, unknown>;

const isObject = (value: unknown): value is PlainObject => Object.prototype.toString.call(value) === '[object Object]';
const isPlain = ({ saved = true }: Resource): boolean => saved === true;

/** A world with a snapshot's entities and plain resources, in which `create` may draw or spawn and leave no trace. */
function scratchCopy(world: World, snapshot: Snapshot): World {
  const scratch = registryOf(world).createBlank();
  const { resources, values } = registryOf(scratch);
  restoreComponents(scratch, snapshot);
  for (const [name, value] of snapshot.resources) {
    const definition = resources.get(name);
    if (definition && isPlain(definition)) values.set(definition, structuredClone(value));
  }
  return scratch;
}

function createDefaults(world: World, snapshot: Snapshot): Map<string, unknown> {
  const defaults = new Map<string, unknown>();
  let scratch: World | undefined;
  for (const definition of registryOf(world).resources.values()) {
    if (!isPlain(definition) || !isObject(snapshot.resources.get(definition.name))) continue;
    const place = definition.create.length > 0 ? (scratch ??= scratchCopy(world, snapshot)) : world;
    try {
      defaults.set(definition.name, structuredClone(definition.create(place)));
    } catch {
      // It is `provided`: its value comes from elsewhere, and it has no defaults.
    }
  }
  if (scratch) void disposeResources(scratch);
  return defaults;
}

const defaultsOf = (world: World, snapshot: Snapshot): Map<string, unknown> =>
  (registryOf(world).resourceDefaults ??= createDefaults(world, snapshot));

/** Each key of `defaults`, at any depth of objects, that `value` lacks. A path is a JSON list of keys. */
function* missingKeys(
  defaults: unknown,
  value: unknown,
  above: string[] = [],
): Generator<{ path: string; owner: PlainObject; key: string; initial: unknown }> {
  if (!isObject(defaults) || !isObject(value)) return;
  for (const [key, initial] of Object.entries(defaults)) {
    if (Object.hasOwn(value, key)) yield* missingKeys(initial, value[key], [...above, key]);
    else yield { path: JSON.stringify([...above, key]), owner: value, key, initial };
  }
}

/** For a snapshot that is being saved. Those of a plugin that is not installed stay as they were loaded. */
export function findDeletedKeys(world: World, snapshot: Snapshot): Map<string, string[]> {
  const deleted = new Map(registryOf(world).deletedKeys);
  for (const [name, defaults] of defaultsOf(world, snapshot)) {
    const paths = Array.from(missingKeys(defaults, snapshot.resources.get(name)), ({ path }) => path);
    if (paths.length > 0) deleted.set(name, paths);
    else deleted.delete(name);
  }
  return deleted;
}

/** For a snapshot that is being loaded: adds the new keys to its resources, in place. */
export function fillNewKeys(world: World, snapshot: Snapshot): void {
  registryOf(world).deletedKeys = snapshot.deletedKeys;
  for (const [name, defaults] of defaultsOf(world, snapshot)) {
    const deleted = new Set(snapshot.deletedKeys.get(name));
    for (const { path, owner, key, initial } of missingKeys(defaults, snapshot.resources.get(name))) {
      if (!deleted.has(path)) owner[key] = structuredClone(initial);
    }
  }
}
