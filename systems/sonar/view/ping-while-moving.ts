import { findPlayer } from '../../../components/player.js';
import { Sonar } from '../../../components/sonar.js';
import {
  defineResource,
  defineSystem,
  resource,
  send,
  store,
  TICKS_PER_SECOND,
  type World,
} from '../../../src/ecs/index.js';
import { prefer, preferencesOf } from '../../input/preferences.js';
import { shownPose } from '../../render/pose.js';
import { Ping } from '../commands.js';

const PERIOD_TICKS = 4 * TICKS_PER_SECOND;
/** Metres a second. Drifting does not count. */
const SLOWEST = 1;

const AutoPing = defineResource({ name: 'autoPing', saved: false, create: () => ({ dueAt: 0 }) });

export const toggleAutoPing = (world: World): void => prefer(world, { autoPing: !preferencesOf(world).autoPing });

/** Pings every few seconds under way. It sends a command, as a key would, so a recording holds each ping. */
export const pingWhileMoving = defineSystem({
  name: 'pingWhileMoving',
  phase: 'input',
  run(world) {
    const auto = resource(world, AutoPing);
    const player = findPlayer(world);
    if (player === undefined || !preferencesOf(world).autoPing || world.tick < auto.dueAt) return;
    if (store(world, Sonar).ping[player] || shownPose(world).speed < SLOWEST) return;
    auto.dueAt = world.tick + PERIOD_TICKS;
    send(world, Ping, {});
  },
});
