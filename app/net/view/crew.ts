import { Away, findPlayer, Guest } from '../../../components/player.js';
import { has, query, stableId, store, type World } from '../../../src/ecs/index.js';
import { distance } from '../../../src/math/vector.js';
import { shownPose } from '../../../systems/render/pose.js';

/** Every guest in the world, with metres from the local player. */
export function crewOf(world: World) {
  const [local, here] = [findPlayer(world), shownPose(world).position];
  return query(world, [store(world, Guest)]).map((entity) => {
    const { position } = shownPose(world, entity);
    const [id, name] = [stableId(world, entity), store(world, Guest).name[entity]];
    return {
      id,
      name,
      position,
      range: distance(position, here),
      isAway: has(world, entity, Away),
      isLocal: entity === local,
    };
  });
}

export function describeRange(metres: number): string {
  if (metres >= 1000) return `${(metres / 1000).toLocaleString('en', { maximumFractionDigits: 1 })} km`;
  const step = metres < 100 ? 5 : 10;
  return `${step * Math.max(1, Math.round(metres / step))} m`;
}
