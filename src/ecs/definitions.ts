import type { World as BitecsWorld } from 'bitecs';
import type * as z from 'zod/mini';
import type { Fields, Values } from './columns.js';
import type { SavedWorld, SentCommand } from './saved-data.js';

/** A bitecs world with a clock. All state hangs from it, so any number of worlds can run side by side. */
export type World = BitecsWorld<{
  /** Ticks completed. */
  tick: number;
  readonly frame: FrameTime;
}>;

/** `world.frame`: the frame's clock, for frame systems. A tick must not read it. */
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

/** The fixed rate of the simulation, whatever the frame rate. */
export const TICKS_PER_SECOND = 64;
/** The time step. It is a power of two, so sums of it are exact. */
export const TICK_SECONDS = 1 / TICKS_PER_SECOND;

/** Describes data that entities can have. It holds none itself: `store(world, component)` gives a world's arrays. */
export interface Component<F extends Fields = Fields> {
  /** Unique among a world's components. Saves know it by this. */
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
  /** Gives plain data, which is hashed and saved. */
  save(value: Value): Data;
  /** Rebuilds the value from what `save` gave. The data comes from a file, so check it. */
  load(data: unknown, world: World): Value;
  /** Stands in for `save` in the hash, where that can be kept up to date more cheaply. */
  digest?(value: Value): unknown;
  /** A promise that `save` gives plain data that will never change, which spares checking and copying it. */
  readonly detached?: boolean;
}

/** State that belongs to no entity; each world has its own. */
export interface Resource<Value = unknown> {
  /** Unique among a world's resources. Saves know it by this. */
  readonly name: string;
  /** Makes a world's value when that is first asked for. */
  create(world: World): Value;
  /** Plain data is hashed and saved as it is. False for caches and visuals. */
  readonly saved?: boolean | Codec<Value>;
  /** It changes by itself, like the weather. It is hashed and saved, but its changes alone are not worth an autosave. */
  readonly ambient?: boolean;
  /** Checks plain data that comes from a file. */
  readonly schema?: z.core.$ZodType;
  /** Releases what the value holds, when the world is disposed. */
  dispose?(value: Value): void | Promise<void>;
}

export const TICK_PHASES = ['first', 'update', 'last'] as const;
/** `input` runs before a frame's ticks; `view` and `draw` after them. */
export const FRAME_PHASES = ['input', 'view', 'draw'] as const;
/** `first`, `update` and `last` run in each tick. `input` runs before a frame's ticks, and `view` and `draw` after them. */
export type Phase = (typeof TICK_PHASES)[number] | (typeof FRAME_PHASES)[number];

/** A function with a place in the schedule. In a tick it must be deterministic; in a frame it may change no saved state. */
export interface System {
  /** Unique in a world. Other systems order themselves by it, and errors and the inspector show it. */
  readonly name: string;
  /** By default the phase of the systems that `before` and `after` name, or else `update`. */
  readonly phase?: Phase;
  /** Names of systems that must run later than this one. */
  readonly before?: readonly string[];
  /** Names of systems that must run earlier than this one. */
  readonly after?: readonly string[];
  /** A tick system runs only at ticks that are a multiple of this. */
  readonly every?: number;
  /** Shifts those ticks by an amount that its name decides, so that costly systems seldom share one. */
  readonly staggered?: boolean;
  /** A promise that it changes no saved state. If only such systems have run when one throws, the world is unharmed. */
  readonly readOnly?: boolean;
  /** Must not be `async`. What it throws becomes a `SystemError`. */
  run(world: World): void;
}

/** A change from outside: checked when sent, applied at the next tick, and recorded. */
export interface Command<Schema extends z.core.$ZodType = z.core.$ZodType> {
  /** Unique in a world. Recordings know it by this. */
  readonly name: string;
  /** Checks the payload when it is sent, and again when it comes from a file or a guest. */
  readonly schema: Schema;
  /** Throws to refuse a payload that the schema allows but this world does not. Changes nothing. */
  check?(world: World, payload: z.output<Schema>): void;
  /** The commands to queue and record in place of one that has been checked, so that a bulky part need go only once. */
  queueAs?(world: World, input: z.input<Schema>, payload: z.output<Schema>): Omit<SentCommand, 'sender'>[];
  /** In co-op, guests may not send it. */
  readonly hostOnly?: boolean;
  /** Roughly the milliseconds of work that it causes, now and in later ticks. A host rations its guests by this. */
  cost?(world: World, payload: z.output<Schema>): number;
  /** Runs at the start of the next tick. `senderOf(world)` is the player who sent it. */
  apply(world: World, payload: z.output<Schema>): void;
}

/** Milliseconds that one of a guest's commands may be expected to take. */
export const MAX_COST = 100;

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

/** Each reader sees each one once: a tick system in the next tick, and a frame system in the next frame. */
export interface Event<Payload = unknown> {
  readonly name: string;
  /** Depends on worker timing or frames, so only frame systems may read it. */
  readonly viewOnly?: boolean;
  /** Never set: it carries the payload's type. */
  readonly payload?: Payload;
}

/** What the ECS reads of a plugin. The game's `Plugin` adds to it. */
export interface EcsPlugin {
  /** Unique in a world. A plugin with the name of a core one takes its place. */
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
  /** From `defineOverride`: they refuse or change other plugins' commands. */
  readonly overrides?: readonly Override[];
  /** From `onHook`. */
  readonly hooks?: readonly HookHandler[];
  /** Runs once in a world's life, before its first tick with this plugin; not again when a save is loaded. */
  setup?(world: World): void;
  /** Runs after every plugin's setup, each time the world is created or loaded. For caches and visuals. */
  start?(world: World): void;
  /** Figures to add to `stats()`. */
  stats?(world: World): Record<string, number>;
}

/** Infers the types of a component's fields. A world has the component only if a plugin lists it in `components`. */
export const defineComponent = <const F extends Fields>(component: Component<F>): Component<F> => component;
/** Infers the type of a resource's value. A world has the resource only if a plugin lists it in `resources`. */
export const defineResource = <Value>(resource: Resource<Value>): Resource<Value> => resource;
/** Types a system. It runs only if a plugin lists it in `systems`. */
export const defineSystem = (system: System): System => system;
/** Types a command's payload by its schema. It can be sent only if a plugin lists it in `commands`. */
export const defineCommand = <Schema extends z.core.$ZodType>(command: Command<Schema>): Command<Schema> => command;
/** Ties a payload's type to a name, for `emit` and `events`. No plugin need list it. */
export const defineEvent = <Payload>(event: Event<Payload>): Event<Payload> => event;
/** Types an override by its command's payload. A plugin lists it in `overrides`. */
export const defineOverride = <Schema extends z.core.$ZodType>(override: Override<Schema>): Override<Schema> =>
  override;
/** Ties a handler's type to a name. Whoever offers the hook calls each of `handlersOf(world, hook)`. */
export const defineHook = <Handler>(hook: Hook<Handler>): Hook<Handler> => hook;
/** Pairs a handler with its hook, for a plugin's `hooks`. */
export const onHook = <Handler>(hook: Hook<Handler>, run: NoInfer<Handler>): HookHandler<Handler> => ({ hook, run });
