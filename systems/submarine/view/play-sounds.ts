import { playerOf } from '../../../components/player.js';
import { Pinged } from '../../../components/sonar.js';
import { Collided, Drill, TOP_SPEED } from '../../../components/submarine.js';
import { Ground } from '../../../components/terrain.js';
import { defineResource, defineSystem, events, resource, store } from '../../../src/ecs/index.js';
import { clamp } from '../../../src/math/vector.js';
import { audibleSoundscape } from '../../audio/speaker.js';
import { preferencesOf } from '../../input/preferences.js';
import { shownPose } from '../../render/pose.js';

/** Metres down at which the ambience is at its darkest. */
const DARKEST_DEPTH = 1000;
/** Metres a second. Sliding along rock loses less than this each tick. */
const SOFTEST_BUMP = 0.8;
/** Ticks between bumps, so that a scrape is not a drum roll. */
const BUMP_INTERVAL = 16;

const LastBump = defineResource({ name: 'lastBump', saved: false, create: () => ({ tick: -Infinity }) });

/** Makes the engine, drill and ambience follow the submarine, and sounds its pings and bumps. */
export const playSounds = defineSystem({
  name: 'playSounds',
  phase: 'view',
  run(world) {
    const soundscape = audibleSoundscape(world);
    if (!soundscape) return;
    const { position, speed, throttle, lift, isDrilling } = shownPose(world);
    const { seaLevel, look } = resource(world, Ground).terrain;
    const levels = {
      effort: Math.min(1, Math.abs(throttle) + 0.5 * Math.abs(lift)),
      speed: Math.min(1, speed / TOP_SPEED),
      drilling: Number(isDrilling),
      cutting: store(world, Drill).cutting[playerOf(world)],
      depth: clamp(((seaLevel ?? look.daylightHeight) - position[1]) / DARKEST_DEPTH, 0, 1),
    };
    soundscape.follow(levels, preferencesOf(world).volume);

    if (events(world, Pinged).length > 0) soundscape.ping();
    const lost = Math.max(0, ...events(world, Collided).map(({ speed }) => speed));
    const lastBump = resource(world, LastBump);
    if (lost < SOFTEST_BUMP || world.tick < lastBump.tick + BUMP_INTERVAL) return;
    lastBump.tick = world.tick;
    soundscape.bump(lost);
  },
});
