// The plugins that a world's state has come from, and the migration of their data.
import * as z from 'zod/mini';
import { InputError, messageOf } from '../validation/parse.js';
import { defineResource, TICK_PHASES, type Plugin, type World } from './definitions.js';
import { registryOf } from './registry.js';
import { resource } from './resources.js';
import { chainUpdates, migrateSnapshot, type CommandUpdate } from './migrate-snapshot.js';
import type { Snapshot } from './saved-data.js';

export const rosterSchema = z.map(
  z.string(),
  z.object({ version: z.uint32(), commands: z.array(z.string()), affectsState: z.boolean() }),
);
export type RosterData = z.output<typeof rosterSchema>;

/** By name, in the order that they were set up, installed now or not. It is saved beside the state, and not hashed. */
export const Roster = defineResource({ name: 'roster', saved: false, create: (): RosterData => new Map() });

const versionOf = ({ version = 1 }: Plugin): number => version;

/** The name that a plugin has in a roster, if it is there. */
const nameIn = (roster: RosterData, { name, formerNames = [] }: Plugin): string | undefined =>
  [name, ...formerNames].find((each) => roster.has(each));

/** False for one that only draws, which no save or recording needs. */
function affectsState(world: World, plugin: Plugin): boolean {
  const { schedule } = registryOf(world);
  const { components = [], resources = [], systems = [], commands, omit, nodes, liquids } = plugin;
  return (
    plugin.setup !== undefined ||
    [commands, omit, nodes, liquids].some((list) => list?.length) ||
    [...components, ...resources].some(({ saved }) => saved !== false) ||
    systems.some((system) => !system.readOnly && TICK_PHASES.some((phase) => schedule[phase].includes(system)))
  );
}

/** Sets up the plugins that are new to the world. */
export function setUpPlugins(world: World, plugins: readonly Plugin[]): void {
  const roster = resource(world, Roster);
  for (const plugin of plugins) {
    const isNew = !roster.has(plugin.name);
    const commands = plugin.commands?.map(({ name }) => name) ?? [];
    roster.set(plugin.name, { version: versionOf(plugin), commands, affectsState: affectsState(world, plugin) });
    if (isNew) plugin.setup?.(world);
  }
}

export interface MigratedPlugins {
  /** Under today's names. */
  readonly roster: RosterData;
  readonly updateCommand: CommandUpdate;
  /** Whether any plugin has a later version than was saved. */
  readonly hasUpgrades: boolean;
}

function runMigration(plugin: Plugin, snapshot: Snapshot, from: number): CommandUpdate {
  try {
    return migrateSnapshot(snapshot, (saved) => plugin.migrate?.(saved, from));
  } catch (cause) {
    throw new InputError(`plugin "${plugin.name}" failed to migrate from version ${from}: ${messageOf(cause)}`, {
      cause,
    });
  }
}

/** Brings a snapshot up to the versions of the installed plugins, in place and in their order. */
export function migratePlugins(saved: RosterData, snapshot: Snapshot, plugins: readonly Plugin[]): MigratedPlugins {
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
  const roster = new Map([...saved].map(([name, entry]) => [newNames.get(name) ?? name, entry]));
  return { roster, updateCommand: chainUpdates(updates), hasUpgrades: updates.length > 0 };
}
