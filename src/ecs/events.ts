import * as z from 'zod/mini';
import { InputError } from '../validation/parse.js';
import { defineResource, type Event, type World } from './definitions.js';
import { registryOf } from './registry.js';
import { resource } from './resources.js';

type Mailbox = Map<string, unknown[]>;

/** Emitted since the last tick began. They are state: a save made between two ticks must deliver them. */
export const PendingEvents = defineResource({
  name: 'events',
  create: (): Mailbox => new Map(),
  schema: z.map(z.string(), z.array(z.unknown())),
});

const Deliveries = defineResource({
  name: 'deliveries',
  saved: false,
  create: (): Record<'tick' | 'frame' | 'nextFrame', Mailbox> => ({
    tick: new Map(),
    frame: new Map(),
    nextFrame: new Map(),
  }),
});

/** A world that steps without frames would otherwise keep every event for a frame that never comes. */
const MAX_EVENTS_PER_FRAME = 4096;

function listIn(mailbox: Mailbox, name: string): unknown[] {
  if (!mailbox.has(name)) mailbox.set(name, []);
  return mailbox.get(name)!;
}

/** Tick systems read the event in the next tick, and frame systems in the next frame. The payload must be plain data. */
export function emit<Payload>(world: World, event: Event<Payload>, payload: NoInfer<Payload>): void {
  if (!event.viewOnly) {
    if (registryOf(world).running === 'frame') {
      throw new InputError(`event "${event.name}" reaches the tick, so a frame system cannot emit it; send a command`);
    }
    listIn(resource(world, PendingEvents), event.name).push(payload);
  }
  const forFrame = listIn(resource(world, Deliveries).nextFrame, event.name);
  if (forFrame.push(payload) > MAX_EVENTS_PER_FRAME) forFrame.splice(0, MAX_EVENTS_PER_FRAME / 2);
}

/**
 * Every reader sees each event once, whatever its place in the schedule: a tick system gets those of the previous
 * tick, a frame system those since the previous frame, and code outside any system those of the latest tick.
 */
export function events<Payload>(world: World, event: Event<Payload>): readonly Payload[] {
  const { running } = registryOf(world);
  if (event.viewOnly && running === 'tick') {
    throw new InputError(`event "${event.name}" depends on timing, so only frame systems can read it`);
  }
  const phase = running ?? (event.viewOnly ? 'frame' : undefined);
  const mailbox = phase ? resource(world, Deliveries)[phase] : resource(world, PendingEvents);
  return (mailbox.get(event.name) ?? []) as Payload[];
}

export function deliverTickEvents(world: World): void {
  const pending = resource(world, PendingEvents);
  const deliveries = resource(world, Deliveries);
  if (pending.size + deliveries.tick.size === 0) return;
  deliveries.tick = new Map(pending);
  pending.clear();
}

/** Undoes `deliverTickEvents`, for a tick that did not happen after all. */
export function takeBackTickEvents(world: World): void {
  const pending = resource(world, PendingEvents);
  for (const [name, payloads] of resource(world, Deliveries).tick) pending.set(name, payloads);
}

export function deliverFrameEvents(world: World): void {
  const deliveries = resource(world, Deliveries);
  deliveries.frame = deliveries.nextFrame;
  deliveries.nextFrame = new Map();
}
