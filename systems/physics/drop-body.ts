// The bodies that players drop, which are limited in number and can be taken away again.
import * as z from 'zod/mini';
import { Body } from '../../components/body.js';
import { attach, defineCommand, defineComponent, despawn, has, query, store, type World } from '../../src/ecs/index.js';
import { numberIn, position } from '../../src/validation/fields.js';
import { bodiesWithin } from './queries.js';
import { spawnBody, SpawnBody } from './spawn-body.js';

/** In a world, since a heap costs each tick more the larger it is. */
export const MOST_DROPPED = 200;

export const Dropped = defineComponent({ name: 'hadal:dropped', fields: {} });

export const droppedBodies = (world: World): number[] => query(world, [store(world, Dropped), store(world, Body)]);

export const droppedWithin = (world: World, { center, radius }: z.output<typeof ball>): number[] =>
  bodiesWithin(world, center, radius).filter((entity) => has(world, entity, Dropped));

/** It does nothing at the limit. */
export const DropBody = defineCommand({
  name: 'hadal:dropBody',
  schema: SpawnBody.schema,
  cost: (world, request) => SpawnBody.cost!(world, request),
  apply(world, request) {
    if (droppedBodies(world).length < MOST_DROPPED) attach(world, spawnBody(world, request), Dropped);
  },
});

const ball = z.strictObject({ center: position, radius: numberIn(0, 1024) });

/** Removes the dropped bodies that reach into a ball, or else all of them. */
export const RemoveDropped = defineCommand({
  name: 'hadal:removeDropped',
  schema: z.strictObject({ within: z.optional(ball) }),
  apply(world, { within }) {
    for (const entity of within ? droppedWithin(world, within) : droppedBodies(world)) despawn(world, entity);
  },
});
