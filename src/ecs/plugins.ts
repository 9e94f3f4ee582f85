// Which plugins a world has, and what they declare.
import { InputError, oneOfNames, refuse } from '../validation/parse.js';
import type { Component, EcsPlugin, Hook, Resource, World } from './definitions.js';
import { registryOf } from './registry.js';

/** Gathers what the plugins declare, by name. Two plugins may share one definition, but not one name. */
export function gather<Owner extends { name: string }, Item extends { name: string }>(
  kind: string,
  plugins: readonly Owner[],
  itemsOf: (plugin: Owner) => readonly Item[] | undefined,
): Map<string, Item> {
  const items = new Map<string, Item>();
  const owners = new Map<string, string>();
  for (const plugin of plugins) {
    for (const item of itemsOf(plugin) ?? []) {
      if ((items.get(item.name) ?? item) !== item) {
        const plugins = `plugins "${owners.get(item.name)}" and "${plugin.name}"`;
        throw new InputError(`${kind} "${item.name}" is defined twice, by ${plugins}; expected a name of its own`);
      }
      items.set(item.name, item);
      owners.set(item.name, plugin.name);
    }
  }
  return items;
}

/** The built-in plugins that are not left out, then the given ones. One with a built-in name takes that one's place. */
export function choosePlugins<Plugin extends EcsPlugin>(
  builtIn: readonly Plugin[],
  given: readonly Plugin[],
  without: readonly string[],
): Plugin[] {
  const names = builtIn.map(({ name }) => name);
  for (const name of without) if (!names.includes(name)) refuse('options', 'without', name, oneOfNames(name, names));
  const replaced = builtIn.map((plugin) => given.find(({ name }) => name === plugin.name) ?? plugin);
  const isLeftOut = (plugin: Plugin) => builtIn.includes(plugin) && without.includes(plugin.name);
  return [...new Set([...replaced, ...given])].filter((plugin) => !isLeftOut(plugin));
}

export function checkNeeds(plugins: readonly EcsPlugin[]): void {
  const needed = new Set(plugins.flatMap(({ needs = [] }) => needs));
  const absent = [...needed].find((need) => !plugins.some(({ name }) => name === need));
  if (absent === undefined) return;
  const dependents = plugins.filter(({ needs }) => needs?.includes(absent)).map(({ name }) => `"${name}"`);
  throw new InputError(`this world has no plugin "${absent}", which is needed by ${dependents.join(', ')}`);
}

/** Whether one of this world's plugins lists a component or a resource. */
export const isDeclared = (world: World, definition: Component | Resource): boolean =>
  registryOf(world)['fields' in definition ? 'components' : 'resources'].get(definition.name) === definition;

/** Whether a system of that name runs in this world. */
export const hasSystem = (world: World, name: string): boolean =>
  Object.values(registryOf(world).schedule).some((systems) => systems.some((system) => system.name === name));

/** In the order of the plugins. */
export const handlersOf = <Handler>(world: World, hook: Hook<Handler>): readonly Handler[] =>
  (registryOf(world)
    .hooks.get(hook)
    ?.map(({ run }) => run) ?? []) as Handler[];

/** Throws if the thing belongs to a built-in plugin that this world was made without. */
export function refuseIfLeftOut(world: World, kind: 'component' | 'resource' | 'command', name: string): void {
  const owner = registryOf(world).leftOut.find((plugin) => plugin[`${kind}s`]?.some((each) => each.name === name));
  if (owner) throw new InputError(`${kind} "${name}" needs the plugin "${owner.name}", which this world is without`);
}
