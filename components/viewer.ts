import * as z from 'zod/mini';
import { defineComponent, has, query, resource, store, valueOf, type World } from '../src/ecs/index.js';
import type { View } from '../src/streaming/layout.js';
import { numberIn, position } from '../src/validation/fields.js';
import { findPlayer, localPlayerId } from './player.js';
import { positionOf } from './pose.js';
import { Streaming } from './streaming.js';
import { Transform } from './transform.js';

/**
 * Asks for meshes around a point, in metres: the entity's `Transform` if it has one, and otherwise x, y and z.
 * A `detailDistance` of 0 means that of `Streaming`. `handle` is set by `sim.addViewer`.
 */
export const Viewer = defineComponent({
  name: 'hadal:viewer',
  saved: false,
  fields: { x: 'f64', y: 'f64', z: 'f64', viewDistance: 'f64', detailDistance: 'f64', handle: valueOf<object>() },
  defaults: { viewDistance: 128 },
});

export const viewSchema = z.strictObject({
  position,
  viewDistance: numberIn(0, 2048),
  detailDistance: numberIn(24, 256),
});

/** The `id` of the local player's view. A viewer's is its entity. */
export const LOCAL_VIEW = -1;

export function viewOf(world: World, entity: number): View {
  const { x, y, z, viewDistance, detailDistance } = store(world, Viewer);
  return {
    id: entity,
    position: has(world, entity, Transform) ? positionOf(world, entity) : [x[entity], y[entity], z[entity]],
    viewDistance: viewDistance[entity],
    detailDistance: detailDistance[entity] || resource(world, Streaming).detailDistance,
  };
}

/** The view of every viewer and of the local player, leaving out those with a view distance of 0. */
export function viewsOf(world: World): View[] {
  const { viewDistance, detailDistance, camera } = resource(world, Streaming);
  const views = query(world, [store(world, Viewer)]).map((entity) => viewOf(world, entity));
  const player = viewDistance === 0 || camera?.isOwn ? undefined : findPlayer(world, localPlayerId(world));
  const local = player === undefined ? camera?.position : positionOf(world, player);
  if (local) views.push({ id: LOCAL_VIEW, position: local, viewDistance, detailDistance });
  return views.filter((view) => view.viewDistance !== 0);
}
