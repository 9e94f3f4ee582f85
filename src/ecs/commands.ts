import * as z from 'zod/mini';
import { copyCommand } from '../state/copy-plain.js';
import { wholeNumberIn } from '../validation/fields.js';
import { messageOf, oneOfNames, parse, refuse } from '../validation/parse.js';
import { defineHook, defineResource, defineSystem, type Command, type World } from './definitions.js';
import { handlersOf, refuseIfLeftOut } from './plugins.js';
import { registryOf } from './registry.js';
import { resource } from './resources.js';
import type { SentCommand } from './saved-data.js';

/** Commands waiting for the next tick, in the order sent. */
export const CommandQueue = defineResource({ name: 'commands', create: (): SentCommand[] => [] });

export const FIRST_PLAYER = 1;

/** The id of the player whose command is being checked or applied. Else the first player's in a tick, and the local one's outside. */
export function senderOf(world: World): number {
  const { sender, running, localPlayer } = registryOf(world);
  return sender ?? (running === 'tick' ? FIRST_PLAYER : localPlayer);
}

export function asSender<Result>(world: World, sender: number | undefined, act: () => Result): Result {
  const registry = registryOf(world);
  const outer = registry.sender;
  registry.sender = sender;
  try {
    return act();
  } finally {
    registry.sender = outer;
  }
}

export function commandNamed(world: World, name: string): Command {
  const { commands } = registryOf(world);
  if (!commands.has(name)) refuseIfLeftOut(world, 'command', name);
  return commands.get(name) ?? refuse('send', 'command', name, oneOfNames(name, [...commands.keys()]));
}

export const senderSchema = z.object({ sender: z.optional(wholeNumberIn(FIRST_PLAYER, 0xffffffff)) });

/** Checks a command now, and queues it for the next tick. A refused one changes nothing. */
export function send<Schema extends z.core.$ZodType>(
  world: World,
  command: Command<Schema> | string,
  input: z.input<Schema>,
  sender = senderOf(world),
): void {
  const known = commandNamed(world, typeof command === 'string' ? command : command.name);
  const payload = parse(known.name, known.schema, input);
  const from = sender === FIRST_PLAYER ? {} : parse(known.name, senderSchema, { sender });
  asSender(world, sender, () => known.check?.(world, payload));
  const queued = known.queueAs?.(world, input, payload) ?? [{ name: known.name, input }];
  const commands = queued.map(({ name, input }) => ({ name, input: copyCommand(input, name), ...from }));
  const { outbox, running } = registryOf(world);
  if (outbox && running !== 'tick') outbox(commands);
  else for (const sent of commands) enqueue(world, sent);
}

/** Queues a command that has been checked. */
export function enqueue(world: World, sent: SentCommand): void {
  const { running, timeline } = registryOf(world);
  // A tick system will send the same again in a replay, so only what comes from outside is the timeline's concern.
  if (running === 'tick' || (timeline?.admit(sent) ?? true)) resource(world, CommandQueue).push(sent);
}

/** Of the waiting commands that `payloadOf` has been asked about. */
const Payloads = defineResource({ name: 'payloads', saved: false, create: () => new Map<SentCommand, unknown>() });

/** What a waiting command will be applied with. It is parsed once, for summaries and the tick together. */
export function payloadOf(world: World, command: Command, sent: SentCommand): unknown {
  const payloads = resource(world, Payloads);
  return payloads.get(sent) ?? payloads.set(sent, parse(sent.name, command.schema, sent.input)).get(sent);
}

/**
 * A function that gives a summary of the commands that wait, for checks that must count them. Each command is added to
 * the summary once, so that a long burst of them is not quadratic.
 */
export function defineQueueSummary<Summary>(
  name: string,
  start: () => Summary,
  add: (summary: Summary, sent: SentCommand, world: World) => void,
): (world: World) => Summary {
  const create = () => ({ summary: start(), counted: 0, last: undefined as SentCommand | undefined });
  const Progress = defineResource({ name, saved: false, create });
  return (world) => {
    const [queue, progress] = [resource(world, CommandQueue), resource(world, Progress)];
    if (queue[progress.counted - 1] !== progress.last) Object.assign(progress, create());
    while (progress.counted < queue.length) add(progress.summary, (progress.last = queue[progress.counted++]), world);
    return progress.summary;
  };
}

const queuedCounts = defineQueueSummary(
  'queuedCounts',
  () => new Map<string, number>(),
  (counts, { name }) => counts.set(name, (counts.get(name) ?? 0) + 1),
);

/** For a limit on what commands add: those that wait must count toward it. */
export const countQueued = (world: World, name: string): number => queuedCounts(world).get(name) ?? 0;

function applyCommand(world: World, command: Command, payload: unknown): void {
  const overrides = registryOf(world).overrides.get(command.name) ?? [];
  function applyFrom(place: number, passed: unknown): void {
    const next = (given: unknown) =>
      applyFrom(place - 1, given === passed ? given : parse(command.name, command.schema, given));
    if (place < 0) command.apply(world, passed);
    else overrides[place].apply(world, passed, next);
  }
  applyFrom(overrides.length - 1, payload);
}

/** Asked about each command before any override is. One `false` drops it. */
export const AdmitCommand = defineHook<(world: World, sent: SentCommand) => boolean>({ name: 'admitCommand' });

/**
 * Asked when a command or a tick system throws. With a `true`, it is left where it stopped and the tick goes on. The
 * answer must depend on saved state alone, so that a replay goes on in the same way.
 */
export const SurviveFault = defineHook<(world: World) => boolean>({ name: 'surviveFault' });

export function survives(world: World, error: Error, sent?: SentCommand): boolean {
  const goesOn = handlersOf(world, SurviveFault).some((allows) => allows(world));
  if (goesOn) registryOf(world).onFault?.(error, sent);
  return goesOn;
}

/** Carries out what was sent since the last tick, in order. Commands of a plugin that is not installed wait for it. */
export const applyCommands = defineSystem({
  name: 'applyCommands',
  phase: 'first',
  run(world) {
    const queue = resource(world, CommandQueue);
    if (queue.length === 0) return;
    for (const sent of queue.splice(0)) {
      const command = registryOf(world).commands.get(sent.name);
      try {
        if (!command) queue.push(sent);
        else if (handlersOf(world, AdmitCommand).every((admits) => admits(world, sent)))
          asSender(world, sent.sender, () => applyCommand(world, command, payloadOf(world, command, sent)));
      } catch (cause) {
        const error = new Error(`command "${sent.name}" failed at tick ${world.tick}: ${messageOf(cause)}`, { cause });
        if (!survives(world, error, sent)) throw cause;
      }
    }
    resource(world, Payloads).clear();
  },
});

export const sentCommandSchema = z.extend(senderSchema, { name: z.string(), input: z.optional(z.unknown()) });

/** For a queue that came from a file. */
export function checkQueuedCommands(world: World): void {
  for (const { name, input } of parse('commands', z.array(sentCommandSchema), resource(world, CommandQueue))) {
    const command = registryOf(world).commands.get(name);
    if (command) parse(name, command.schema, input);
  }
}
