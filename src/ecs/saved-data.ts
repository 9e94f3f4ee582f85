// A world's state as plain data.
import type { Store } from './columns.js';

/** A command as it was sent, before its defaults were filled in. */
export interface SentCommand {
  readonly name: string;
  readonly input?: unknown;
  /** A player's id. It is left out for the first player. */
  readonly sender?: number;
}

/** A component's members in order of stable id, and each field's values in that order. */
export interface ComponentData {
  ids: Uint32Array;
  fields: Record<string, Store[string] | Float64Array>;
}

/** All of a world's saved state as plain data that shares nothing changeable with it. Names are in sorted order. */
export interface Snapshot {
  tick: number;
  lastStableId: number;
  ids: Uint32Array;
  components: Map<string, ComponentData>;
  resources: Map<string, unknown>;
  /** In a save: for each resource, the paths to keys that its `create` gives and its value lacks. */
  deletedKeys: Map<string, string[]>;
}

/** The fields of one entity's component. */
export type SavedFields = Record<string, unknown>;

/** A save as plain data, for a migration to change. Everything goes by the name that it has in the save. */
export interface SavedWorld {
  /** Each resource's data. */
  readonly resources: Map<string, unknown>;
  /** A component's members, by stable id. Add, change or delete them; a field that is left out takes its default. */
  members(component: string): Map<number, SavedFields>;
  /** Gives the stable id of a new entity. */
  addEntity(): number;
  /** For every member of the component. */
  renameField(component: string, from: string, to: string): void;
  /** Discards that field's data, for every member of the component. */
  dropField(component: string, field: string): void;
  /** Moves all its members to the new name. */
  renameComponent(from: string, to: string): void;
  /** Moves its data to the new name. */
  renameResource(from: string, to: string): void;
  /** Rewrites each command of that name, queued or recorded. */
  updateCommands(name: string, update: (command: SentCommand) => SentCommand): void;
}
