import { CommandQueue } from './commands.js';
import type { ComponentData, SavedFields, SavedWorld, SentCommand, Snapshot } from './saved-data.js';

export type CommandUpdate = (command: SentCommand) => SentCommand;

function toRows({ ids, fields }: ComponentData): Map<number, SavedFields> {
  const columns = Object.entries(fields);
  const rowAt = (n: number) => Object.fromEntries(columns.map(([name, column]) => [name, column[n]]));
  return new Map(Array.from(ids, (id, n) => [id, rowAt(n)]));
}

function toColumns(rows: Map<number, SavedFields>): ComponentData {
  const ids = new Uint32Array(rows.keys()).sort();
  const names = new Set([...rows.values()].flatMap((row) => Object.keys(row)));
  const columnOf = (name: string) => Array.from(ids, (id) => rows.get(id)![name]);
  return { ids, fields: Object.fromEntries([...names].map((name) => [name, columnOf(name)])) };
}

function renameKey<Value>(map: Map<string, Value>, from: string, to: string): void {
  if (!map.has(from)) return;
  if (map.has(to)) throw new Error(`cannot rename "${from}" to "${to}": the save already has that`);
  map.set(to, map.get(from)!);
  map.delete(from);
}

/** Runs a migration on a snapshot, in place. It gives what the migration does to a command, for a recording's. */
export function migrateSnapshot(snapshot: Snapshot, migrate: (saved: SavedWorld) => void): CommandUpdate {
  const { components, resources } = snapshot;
  const opened = new Map<string, Map<number, SavedFields>>();
  const added: number[] = [];
  const commandUpdates: CommandUpdate[] = [];

  function members(name: string): Map<number, SavedFields> {
    const saved = components.get(name);
    if (!opened.has(name)) opened.set(name, saved ? toRows(saved) : new Map<number, SavedFields>());
    return opened.get(name)!;
  }

  migrate({
    resources,
    members,
    addEntity() {
      added.push(++snapshot.lastStableId);
      return snapshot.lastStableId;
    },
    renameField(component, from, to) {
      for (const row of members(component).values()) {
        if (!Object.hasOwn(row, from)) continue;
        row[to] = row[from];
        delete row[from];
      }
    },
    dropField(component, field) {
      for (const row of members(component).values()) delete row[field];
    },
    renameComponent(from, to) {
      for (const [id, row] of members(from)) members(to).set(id, { ...members(to).get(id), ...row });
      members(from).clear();
    },
    renameResource(from, to) {
      renameKey(resources, from, to);
      renameKey(snapshot.deletedKeys, from, to);
    },
    updateCommands: (name, update) =>
      commandUpdates.push((sent) => (sent.name === name ? { ...sent, ...update(sent) } : sent)),
  });

  if (added.length > 0) snapshot.ids = Uint32Array.from([...snapshot.ids, ...added]);
  for (const [name, rows] of opened) {
    if (rows.size > 0) components.set(name, toColumns(rows));
    else components.delete(name);
  }
  const update = chainUpdates(commandUpdates);
  const queue = resources.get(CommandQueue.name) as SentCommand[] | undefined;
  if (queue) resources.set(CommandQueue.name, queue.map(update));
  return update;
}

export const chainUpdates =
  (updates: readonly CommandUpdate[]): CommandUpdate =>
  (sent) =>
    updates.reduce((command, update) => update(command), sent);
