import { findPlayer } from '../../../components/player.js';
import { velocityOf } from '../../../components/pose.js';
import { Collided, Controls, Drill, Submarine, TOP_SPEED } from '../../../components/submarine.js';
import { defineResource, defineSystem, events, has, resource, store, type World } from '../../../src/ecs/index.js';
import { length } from '../../../src/math/vector.js';
import { audibleSoundscape, Speaker } from '../../audio/speaker.js';
import { isLocalPlayer } from '../../render/pose.js';

/** Metres a second. Sliding along rock loses less than this each tick. */
const SOFTEST_BUMP = 0.8;
/** Ticks between bumps, so that a scrape is not a drum roll. */
const BUMP_INTERVAL = 16;

const LastBump = defineResource({ name: 'lastBump', saved: false, create: () => ({ tick: -Infinity }) });

function motorsOf(world: World, entity: number) {
  const { throttle, lift, drill } = store(world, Controls);
  return {
    effort: Math.min(1, Math.abs(throttle[entity]) + 0.5 * Math.abs(lift[entity])),
    speed: Math.min(1, length(velocityOf(world, entity)) / TOP_SPEED),
    drilling: drill[entity],
    cutting: has(world, entity, Drill) ? store(world, Drill).cutting[entity] : 0,
  };
}

/** Sounds the motors, drill and bumps of the local player's submarine. Other submarines are silent. */
export const soundSubmarine = defineSystem({
  name: 'hadal:soundSubmarine',
  phase: 'view',
  run(world) {
    const player = findPlayer(world);
    const isAboard = player !== undefined && has(world, player, Submarine);
    resource(world, Speaker).motors = isAboard ? motorsOf(world, player) : undefined;

    const bumps = events(world, Collided).filter(({ entity }) => isLocalPlayer(world, entity));
    const lost = Math.max(0, ...bumps.map(({ speed }) => speed));
    const lastBump = resource(world, LastBump);
    if (lost < SOFTEST_BUMP || world.tick < lastBump.tick + BUMP_INTERVAL) return;
    lastBump.tick = world.tick;
    audibleSoundscape(world)?.bump(lost);
  },
});
