import type * as z from 'zod/mini';
import { clonePlain } from '../state/plain-data.js';
import { oneOfNames, parse, refuse } from '../validation/parse.js';
import { defineResource, type Command, type World } from './definitions.js';
import { registryOf } from './registry.js';
import { resource } from './resources.js';

export interface SentCommand {
  readonly name: string;
  readonly payload: unknown;
}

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
  resource(world, CommandQueue).push({ name: known.name, payload: clonePlain(payload, known.name) });
}
