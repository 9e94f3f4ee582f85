import { findPlayer } from '../../../components/player.js';
import { Sonar } from '../../../components/sonar.js';
import { defineResource, defineSystem, resource, send, store, TICKS_PER_SECOND } from '../../../src/ecs/index.js';
import { shownPose } from '../../render/pose.js';
import { Ping } from '../commands.js';

const PERIOD_TICKS = 4 * TICKS_PER_SECOND;
/** Metres a second. Drifting does not count. */
const SLOWEST = 1;

export const AutoPing = defineResource({
  name: 'autoPing',
  saved: false,
  create: () => ({ isOn: true, dueAt: 0 }),
});

/** Pings every few seconds under way. It sends a command, as a key would, so a recording holds each ping. */
export const pingWhileMoving = defineSystem({
  name: 'pingWhileMoving',
  phase: 'input',
  run(world) {
    const auto = resource(world, AutoPing);
    const player = findPlayer(world);
    if (player === undefined || !auto.isOn || world.tick < auto.dueAt) return;
    if (store(world, Sonar).ping[player] || shownPose(world).speed < SLOWEST) return;
    auto.dueAt = world.tick + PERIOD_TICKS;
    send(world, Ping, {});
  },
});
