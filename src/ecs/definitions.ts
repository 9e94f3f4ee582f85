import type { World as BitecsWorld } from 'bitecs';
import type * as z from 'zod/mini';
import type { Fields, Values } from './columns.js';
import type { SavedWorld, SentCommand } from './saved-data.js';

export type World = BitecsWorld<{
  /** Ticks completed. */
  tick: number;
  readonly frame: FrameTime;
}>;

export interface FrameTime {
  /** Since the previous frame. */
  seconds: number;
  /** Seconds since the first frame. */
  elapsed: number;
  /** Where the frame falls between the previous tick (0) and the latest (1). */
  alpha: number;
  /** `performance.now()` when the frame began. */
  startedAt: number;
}

export const TICKS_PER_SECOND = 64;
export const TICK_SECONDS = 1 / TICKS_PER_SECOND;

export interface Component<F extends Fields = Fields> {
  readonly name: string;
  readonly fields: F;
  /** What a field starts as, where that is not zero or empty. */
  readonly defaults?: Partial<Values<F>>;
  /** False for caches and visuals, which stay out of the hash, saves and replays. */
  readonly saved?: boolean;
  /** Components that an entity gets along with this one, if it lacks them. */
  readonly requires?: readonly Component[];
  /** Its entities come, change and go by themselves. They are hashed and saved, but are not worth an autosave. */
  readonly ambient?: boolean;
}

/** How a resource that is not plain data is written and read. */
export interface Codec<Value, Data = unknown> {
  save(value: Value): Data;
  load(data: unknown, world: World): Value;
  /** Stands in for `save` in the hash, where that can be kept up to date more cheaply. */
  digest?(value: Value): unknown;
  /** A promise that `save` gives plain data that will never change, which spares checking and copying it. */
  readonly detached?: boolean;
}

/** State that belongs to no entity; each world has its own. */
export interface Resource<Value = unknown> {
  readonly name: string;
  create(world: World): Value;
  /** Plain data is hashed and saved as it is. False for caches and visuals. */
  readonly saved?: boolean | Codec<Value>;
  /** It changes by itself, like the weather. It is hashed and saved, but its changes alone are not worth an autosave. */
  readonly ambient?: boolean;
  /** Checks plain data that comes from a file. */
  readonly schema?: z.core.$ZodType;
  dispose?(value: Value): void | Promise<void>;
}

export const TICK_PHASES = ['first', 'update', 'last'] as const;
/** `input` runs before a frame's ticks; `view` and `draw` after them. */
export const FRAME_PHASES = ['input', 'view', 'draw'] as const;
export type Phase = (typeof TICK_PHASES)[number] | (typeof FRAME_PHASES)[number];

export interface System {
  readonly name: string;
  /** By default the phase of the systems that `before` and `after` name, or else `update`. */
  readonly phase?: Phase;
  readonly before?: readonly string[];
  readonly after?: readonly string[];
  /** A tick system runs only at ticks that are a multiple of this. */
  readonly every?: number;
  /** Shifts those ticks by an amount that its name decides, so that costly systems seldom share one. */
  readonly staggered?: boolean;
  /** A promise that it changes no saved state. If only such systems have run when one throws, the world is unharmed. */
  readonly readOnly?: boolean;
  run(world: World): void;
}

/** A change from outside: checked when sent, applied at the next tick, and recorded. */
export interface Command<Schema extends z.core.$ZodType = z.core.$ZodType> {
  readonly name: string;
  readonly schema: Schema;
  /** Throws to refuse a payload that the schema allows but this world does not. Changes nothing. */
  check?(world: World, payload: z.output<Schema>): void;
  /** The commands to queue and record in place of one that has been checked, so that a bulky part need go only once. */
  queueAs?(world: World, input: z.input<Schema>, payload: z.output<Schema>): Omit<SentCommand, 'sender'>[];
  /** In co-op, guests may not send it. */
  readonly hostOnly?: boolean;
  /** Roughly the milliseconds of work that it causes, now and in later ticks. A host rations its guests by this. */
  cost?(world: World, payload: z.output<Schema>): number;
  apply(world: World, payload: z.output<Schema>): void;
}

/** Stands in front of a command when it is applied. Those of later plugins come first. */
export interface Override<Schema extends z.core.$ZodType = z.core.$ZodType> {
  readonly command: Command<Schema>;
  /** Calling `next` lets the command through, with this payload or another. Not calling it refuses the command. */
  apply(world: World, payload: z.output<Schema>, next: (payload: z.input<Schema> | z.output<Schema>) => void): void;
}

/** A point at which a plugin calls those built on it, at once. An event, by contrast, is read a tick later. */
export interface Hook<Handler = unknown> {
  readonly name: string;
  /** Never set: it carries the handler's type. */
  readonly handler?: Handler;
}

export interface HookHandler<Handler = unknown> {
  readonly hook: Hook<Handler>;
  readonly run: Handler;
}

export interface Event<Payload = unknown> {
  readonly name: string;
  /** Depends on worker timing or frames, so only frame systems may read it. */
  readonly viewOnly?: boolean;
  /** Never set: it carries the payload's type. */
  readonly payload?: Payload;
}

/** What the ECS reads of a plugin. The game's `Plugin` adds to it. */
export interface EcsPlugin {
  readonly name: string;
  /** Names of the plugins without which it cannot work. */
  readonly needs?: readonly string[];
  /** Names that saves may know it by. */
  readonly formerNames?: readonly string[];
  /** A whole number, 1 by default. Raise it when what the plugin saves or computes changes. */
  readonly version?: number;
  /** Brings a save made with the earlier version `from` up to this one, before it is loaded. */
  migrate?(saved: SavedWorld, from: number): void;
  readonly components?: readonly Component[];
  readonly resources?: readonly Resource[];
  readonly systems?: readonly System[];
  readonly commands?: readonly Command[];
  /** Names of other plugins' systems to leave out. A system of this plugin with such a name takes that one's place. */
  readonly omit?: readonly string[];
  readonly overrides?: readonly Override[];
  readonly hooks?: readonly HookHandler[];
  /** Runs once in a world's life, before its first tick with this plugin; not again when a save is loaded. */
  setup?(world: World): void;
  /** Runs after every plugin's setup, each time the world is created or loaded. For caches and visuals. */
  start?(world: World): void;
  /** Figures to add to `stats()`. */
  stats?(world: World): Record<string, number>;
}

export const defineComponent = <const F extends Fields>(component: Component<F>): Component<F> => component;
export const defineResource = <Value>(resource: Resource<Value>): Resource<Value> => resource;
export const defineSystem = (system: System): System => system;
export const defineCommand = <Schema extends z.core.$ZodType>(command: Command<Schema>): Command<Schema> => command;
export const defineEvent = <Payload>(event: Event<Payload>): Event<Payload> => event;
export const defineOverride = <Schema extends z.core.$ZodType>(override: Override<Schema>): Override<Schema> =>
  override;
export const defineHook = <Handler>(hook: Hook<Handler>): Hook<Handler> => hook;
export const onHook = <Handler>(hook: Hook<Handler>, run: NoInfer<Handler>): HookHandler<Handler> => ({ hook, run });
