import type { Store } from './columns.js';
import type {
  Command,
  Component,
  EcsPlugin,
  Hook,
  HookHandler,
  Override,
  Phase,
  Resource,
  System,
  World,
} from './definitions.js';
import type { SentCommand } from './saved-data.js';

/** Stands between a world and the outside, to record it or to replay a recording into it. */
export interface Timeline {
  /** Whether a command from outside is to be queued. */
  admit(command: SentCommand): boolean;
  /** Whether the tick is to run. */
  beforeTick(): boolean;
  /** Gives the start of the hash, if it has just worked that out. */
  afterTick(): number | void;
}

export interface CachedQuery {
  readonly stores: readonly Store[];
  /** Tells it that an entity has lost one of its stores, or else may have gained one or got a stable id. */
  note(entity: number, mayMatch: boolean): void;
  read(): number[];
}

/** What a world knows beyond what bitecs keeps. Not public. */
export interface Registry {
  readonly plugins: readonly EcsPlugin[];
  /** Built-in plugins that it lacks, for naming them in errors. */
  readonly leftOut: readonly EcsPlugin[];
  /** By name, as the plugins declared them. */
  readonly components: Map<string, Component>;
  readonly resources: Map<string, Resource>;
  readonly commands: Map<string, Command>;
  /** By the command's name, in the order of the plugins. */
  readonly overrides: Map<string, Override[]>;
  readonly hooks: Map<Hook, HookHandler[]>;
  readonly stores: Map<Component, Store>;
  readonly queriesByStore: Map<Store, CachedQuery[]>;
  /** Those of unsaved components alone, in which an entity moves when it gets a stable id. */
  readonly unsavedQueries: CachedQuery[];
  readonly values: Map<Resource, unknown>;
  readonly schedule: Record<Phase, readonly System[]>;
  /** Stable ids count up from 1 and are never reused, unlike bitecs's. Indexed by entity; 0 or a hole is none. */
  readonly stableIds: number[];
  readonly entitiesByStableId: Map<number, number>;
  lastStableId: number;
  running: 'tick' | 'frame' | undefined;
  /** The one that is running, or ran last. */
  system?: System;
  /** Of the command that is being checked or applied. */
  sender?: number;
  /** The player whom this copy of the world is played by. No tick may depend on it. */
  localPlayer: number;
  timeline?: Timeline;
  /** In a guest's copy of a world, it takes what one `send` from outside would have queued, for the host. */
  outbox?: (commands: SentCommand[]) => void;
  /** Told of each error that `SurviveFault` lets the world go on from. */
  onFault?: (error: Error, sent?: SentCommand) => void;
  /** Makes an empty world of the same plugins. */
  readonly createBlank: () => World;
  /** What each plain resource's `create` gives, once a save or a load has needed to know. */
  resourceDefaults?: Map<string, unknown>;
  /** As the save that was loaded listed them. */
  deletedKeys?: Map<string, string[]>;
  /** The failure that left a tick half done. */
  tornBy?: Error;
  /** Wraps each system's run, to time or check it. */
  probe?: (system: System, run: () => void) => void;
}

export const REGISTRY = Symbol('registry');

export const registryOf = (world: World): Registry => (world as World & { [REGISTRY]: Registry })[REGISTRY];

/** A plugin that is not installed gets stand-in definitions, so that its data lives on and is saved again. */
export function declaredOr<Item extends Component | Resource>(declared: Map<string, Item>, standIn: Item): Item {
  if (!declared.has(standIn.name)) declared.set(standIn.name, standIn);
  return declared.get(standIn.name)!;
}
