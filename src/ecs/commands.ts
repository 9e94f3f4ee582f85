import * as z from 'zod/mini';
import { copyCommand } from '../state/copy-plain.js';
import { oneOfNames, parse, refuse } from '../validation/parse.js';
import { defineResource, type Command, type World } from './definitions.js';
import { registryOf } from './registry.js';
import { resource } from './resources.js';
import type { SentCommand } from './saved-data.js';

/** Commands waiting for the next tick, in the order sent. */
export const CommandQueue = defineResource({ name: 'commands', create: (): SentCommand[] => [] });

export function commandNamed(world: World, name: string): Command {
  const { commands } = registryOf(world);
  return commands.get(name) ?? refuse('send', 'command', name, oneOfNames(name, [...commands.keys()]));
}

/** Checks a command now, and queues it for the next tick. A refused one changes nothing. */
export function send<Schema extends z.core.$ZodType>(
  world: World,
  command: Command<Schema> | string,
  input: z.input<Schema>,
): void {
  const known = commandNamed(world, typeof command === 'string' ? command : command.name);
  const payload = parse(known.name, known.schema, input);
  known.check?.(world, payload);
  enqueue(world, { name: known.name, input: copyCommand(input, known.name) });
}

/** Queues a command that has been checked. */
export function enqueue(world: World, sent: SentCommand): void {
  const { running, timeline } = registryOf(world);
  // A tick system will send the same again in a replay, so only what comes from outside is the timeline's concern.
  if (running === 'tick' || (timeline?.admit(sent) ?? true)) resource(world, CommandQueue).push(sent);
}

/** For a limit on what commands add: those that wait must count toward it. */
export const countQueued = (world: World, name: string): number =>
  resource(world, CommandQueue).filter((sent) => sent.name === name).length;

/** Applies the queue. Commands of a plugin that is not installed go on waiting for it. */
export function applyQueuedCommands(world: World): void {
  const queue = resource(world, CommandQueue);
  for (const sent of queue.splice(0)) {
    const command = registryOf(world).commands.get(sent.name);
    if (command) command.apply(world, parse(sent.name, command.schema, sent.input));
    else queue.push(sent);
  }
}

const queueSchema = z.array(z.object({ name: z.string(), input: z.optional(z.unknown()) }));

/** For a queue that came from a file. */
export function checkQueuedCommands(world: World): void {
  for (const { name, input } of parse('commands', queueSchema, resource(world, CommandQueue))) {
    const command = registryOf(world).commands.get(name);
    if (command) parse(name, command.schema, input);
  }
}
