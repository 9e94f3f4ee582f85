// The plugins that a world's state has come from, and the migration of their data.
import * as z from 'zod/mini';
import { InputError, messageOf } from '../validation/parse.js';
import { defineResource, TICK_PHASES, type EcsPlugin, type World } from './definitions.js';
import { registryOf } from './registry.js';
import { resource } from './resources.js';
import { chainUpdates, migrateSnapshot, type CommandUpdate } from './migrate-snapshot.js';
import type { Snapshot } from './saved-data.js';

export const manifestSchema = z.map(
  z.string(),
  z.object({
    version: z.uint32(),
    commands: z.array(z.string()),
    affectsState: z.boolean(),
    /** For one that is not installed: the last stable id that had been given out when it went. */
    absentAfter: z.optional(z.uint32()),
  }),
);
export type Manifest = z.output<typeof manifestSchema>;

/** By name, in the order that they were set up, installed now or not. It is saved beside the state, and not hashed. */
export const PluginManifest = defineResource({
  name: 'hadal:pluginManifest',
  saved: false,
  create: (): Manifest => new Map(),
});

export const versionOf = ({ version = 1 }: EcsPlugin): number => version;

/** The name that a plugin has in a manifest, if it is there. */
const nameIn = (manifest: Manifest, { name, formerNames = [] }: EcsPlugin): string | undefined =>
  [name, ...formerNames].find((each) => manifest.has(each));

/** Fields of a plugin that need not reach the state. Any other, such as its commands or its setup, does. */
const PASSIVE = [
  'name',
  'needs',
  'formerNames',
  'version',
  'migrate',
  'components',
  'resources',
  'systems',
  'start',
  'stats',
  'view',
];

/** False for one that only draws, which no save or recording needs. */
export function affectsState(world: World, plugin: EcsPlugin): boolean {
  const { schedule } = registryOf(world);
  const { components = [], resources = [], systems = [] } = plugin;
  return (
    Object.entries(plugin).some(
      ([key, value]) => !PASSIVE.includes(key) && (Array.isArray(value) ? value.length > 0 : value),
    ) ||
    [...components, ...resources].some(({ saved }) => saved !== false) ||
    systems.some((system) => !system.readOnly && TICK_PHASES.some((phase) => schedule[phase].includes(system)))
  );
}

/** Enters the installed plugins, and marks the rest as absent. It gives the manifest as it was. */
export function updateManifest(world: World): Manifest {
  const { plugins, lastStableId } = registryOf(world);
  const manifest = resource(world, PluginManifest);
  const before = new Map(manifest);
  for (const [name, entry] of before) manifest.set(name, { absentAfter: lastStableId, ...entry });
  for (const plugin of plugins) {
    const commands = plugin.commands?.map(({ name }) => name) ?? [];
    manifest.set(plugin.name, { version: versionOf(plugin), commands, affectsState: affectsState(world, plugin) });
  }
  return before;
}

export interface MigratedPlugins {
  /** Under today's names. */
  readonly manifest: Manifest;
  readonly updateCommand: CommandUpdate;
  /** Whether any plugin has a later version than was saved. */
  readonly hasUpgrades: boolean;
}

function runMigration(plugin: EcsPlugin, snapshot: Snapshot, from: number): CommandUpdate {
  try {
    return migrateSnapshot(snapshot, (saved) => plugin.migrate?.(saved, from));
  } catch (cause) {
    throw new InputError(`plugin "${plugin.name}" failed to migrate from version ${from}: ${messageOf(cause)}`, {
      cause,
    });
  }
}

/** Brings a snapshot up to the versions of the installed plugins, in place and in their order. */
export function migratePlugins(saved: Manifest, snapshot: Snapshot, plugins: readonly EcsPlugin[]): MigratedPlugins {
  const newNames = new Map<string, string>();
  const updates: CommandUpdate[] = [];
  for (const plugin of plugins) {
    const savedName = nameIn(saved, plugin);
    if (savedName === undefined) continue;
    newNames.set(savedName, plugin.name);
    const [from, to] = [saved.get(savedName)!.version, versionOf(plugin)];
    if (from > to) {
      throw new InputError(`it was made with version ${from} of plugin "${savedName}", and the one given is ${to}`);
    }
    if (from < to) updates.push(runMigration(plugin, snapshot, from));
  }
  const manifest = new Map([...saved].map(([name, entry]) => [newNames.get(name) ?? name, entry]));
  return { manifest, updateCommand: chainUpdates(updates), hasUpgrades: updates.length > 0 };
}
