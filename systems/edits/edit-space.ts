import { TerrainEdited } from '../../components/edits.js';
import { Edits } from '../../components/terrain.js';
import { defineQueueSummary, payloadOf } from '../../src/ecs/commands.js';
import { PendingEvents } from '../../src/ecs/events.js';
import { resource, type Command, type World } from '../../src/ecs/index.js';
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
import { InputError } from '../../src/validation/parse.js';

/** For each command that edits, the edits that a payload asks for. */
export const editsOfPayload = new WeakMap<Command, (world: World, payload: unknown) => Edit[]>();

/** The space promised to the commands that wait. */
const promisedSpace = defineQueueSummary(
  'promisedEditSpace',
  () => ({ edits: 0, bytes: 0, volumes: new Set<string>() }),
  (promised, sent, world) => {
    const command = registryOf(world).commands.get(sent.name);
    const asked = (command && editsOfPayload.get(command)?.(world, payloadOf(world, command, sent))) ?? [];
    const { edits, bytes } = spaceFor(
      asked,
      (id) => promised.volumes.has(id) || resource(world, Edits).volumes.has(id),
    );
    for (const { stamp } of asked) if (stamp) promised.volumes.add(stamp.volume.id);
    promised.edits += edits;
    promised.bytes += bytes;
  },
);

/** What the log can still take, after the commands that wait and the events that a save would hold. */
export function spaceLeft(world: World): Space {
  const { edits, bytes } = spaceIn(resource(world, Edits));
  const promised = promisedSpace(world);
  const undelivered = resource(world, PendingEvents).get(TerrainEdited.name)?.length ?? 0;
  return { edits: edits - promised.edits, bytes: bytes - promised.bytes - undelivered * IN_TRANSIT_BYTES };
}

const spaceNeeded = (world: World, edits: readonly Edit[]): Space =>
  spaceFor(edits, (id) => resource(world, Edits).volumes.has(id) || promisedSpace(world).volumes.has(id));

export const fitsInLog = (world: World, edits: readonly Edit[]): boolean =>
  timesFitting(spaceNeeded(world, edits), spaceLeft(world)) > 0;

/** Throws if they do not fit, except in a system: an error would stop the world, so its edits are refused when applied. */
export function checkSpace(world: World, name: string, edits: readonly Edit[]): void {
  if (registryOf(world).running) return;
  const [needed, left] = [spaceNeeded(world, edits), spaceLeft(world)];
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
