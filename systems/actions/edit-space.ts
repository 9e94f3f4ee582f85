import type * as z from 'zod/mini';
import { EditRefused, Edits, TerrainEdited, type EditCause } from '../../components/terrain.js';
import { CommandQueue } from '../../src/ecs/commands.js';
import { PendingEvents } from '../../src/ecs/events.js';
import {
  defineCommand,
  defineResource,
  emit,
  resource,
  type Command,
  type SentCommand,
  type World,
} from '../../src/ecs/index.js';
import { registryOf } from '../../src/ecs/registry.js';
import {
  IN_TRANSIT_BYTES,
  MAX_EDIT_BYTES,
  spaceFor,
  spaceIn,
  timesFitting,
  type Space,
} from '../../src/edits/capacity.js';
import type { Edit } from '../../src/edits/edit.js';
import { MAX_EDITS } from '../../src/edits/log-codec.js';
import { InputError, parse } from '../../src/validation/parse.js';

/** For each command that edits, the edits that an input asks for. */
const editsOfInput = new WeakMap<Command, (input: unknown) => Edit[]>();

/** The space promised to the first `counted` queued commands, so that sending many does not read the queue each time. */
const Promised = defineResource({
  name: 'promisedEditSpace',
  saved: false,
  create: (): Space & { counted: number; last?: SentCommand } => ({ edits: 0, bytes: 0, counted: 0 }),
});

function promisedSpace(world: World): Space {
  const queue = resource(world, CommandQueue);
  const promised = resource(world, Promised);
  if (promised.counted > 0 && queue[promised.counted - 1] !== promised.last)
    promised.edits = promised.bytes = promised.counted = 0;
  while (promised.counted < queue.length) {
    const { name, input } = (promised.last = queue[promised.counted++]);
    const command = registryOf(world).commands.get(name);
    const { edits, bytes } = spaceFor((command && editsOfInput.get(command)?.(input)) ?? []);
    promised.edits += edits;
    promised.bytes += bytes;
  }
  return promised;
}

/** What the log can still take, after the commands that wait and the events that a save would hold. */
export function spaceLeft(world: World): Space {
  const { edits, bytes } = spaceIn(resource(world, Edits));
  const promised = promisedSpace(world);
  const undelivered = resource(world, PendingEvents).get(TerrainEdited.name)?.length ?? 0;
  return { edits: edits - promised.edits, bytes: bytes - promised.bytes - undelivered * IN_TRANSIT_BYTES };
}

/** Whether all of these edits fit in the log. If not, it emits `EditRefused`. */
export function admitEdits(world: World, edits: readonly Edit[], cause: EditCause): boolean {
  const fits = timesFitting(spaceFor(edits), spaceLeft(world)) > 0;
  if (!fits) emit(world, EditRefused, { cause });
  return fits;
}

/** Throws if they do not fit, except in a system: an error would stop the world, so its edits are refused when applied. */
export function checkSpace(world: World, name: string, edits: readonly Edit[]): void {
  if (registryOf(world).running) return;
  const [needed, left] = [spaceFor(edits), spaceLeft(world)];
  if (timesFitting(needed, left) > 0) return;
  if (needed.edits > left.edits) {
    const found = `this would make ${MAX_EDITS - left.edits + needed.edits} edits, counting those queued`;
    throw new InputError(`${name}: the edit log is full: ${found}; expected at most ${MAX_EDITS}`);
  }
  const found = `this could bring it to ${MAX_EDIT_BYTES - left.bytes + needed.bytes} bytes`;
  const advice = needed.bytes <= spaceIn(resource(world, Edits)).bytes ? '. Step first: queued edits take more' : '';
  const expected = `at most ${MAX_EDIT_BYTES} (${MAX_EDIT_BYTES >> 20} MB)`;
  throw new InputError(`${name}: the edit log is full: ${found}; expected ${expected}${advice}`);
}

interface EditCommand<Schema extends z.core.$ZodType> {
  readonly name: string;
  readonly schema: Schema;
  readonly editsFor: (payload: z.output<Schema>) => Edit[];
  readonly check?: (world: World, edits: Edit[]) => void;
  readonly apply: (world: World, edits: Edit[], payload: z.output<Schema>) => void;
}

/** A command that adds edits to the log: all of them, or none. */
export function defineEditCommand<Schema extends z.core.$ZodType>(definition: EditCommand<Schema>): Command<Schema> {
  const { name, schema, editsFor, check, apply } = definition;
  const command = defineCommand({
    name,
    schema,
    check(world, payload) {
      const edits = editsFor(payload);
      checkSpace(world, name, edits);
      check?.(world, edits);
    },
    apply(world, payload) {
      const edits = editsFor(payload);
      if (admitEdits(world, edits, 'edit')) apply(world, edits, payload);
    },
  });
  editsOfInput.set(command, (input) => editsFor(parse(name, schema, input)));
  return command;
}
