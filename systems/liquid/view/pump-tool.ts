import { Pumped } from '../../../components/liquid.js';
import { defineResource, defineSystem, events, resource, send, senderOf } from '../../../src/ecs/index.js';
import { distance, type Vec3 } from '../../../src/math/vector.js';
import type { Tool } from '../../input/view-plugin.js';
import { noticesOf } from '../../ui/game.js';
import { Pump } from '../commands.js';
import { atIntervals, createRate, nozzleOf, previewRate } from './hose.js';

const TOPIC = 'hadal:pump';
const NOTHING_TO_PUMP =
  'There is nothing to pump here. Point at a pool or a flooded pit. If the sea can get in, dam it off first.';
const COLOUR = '#F2C14E';
/** Metres that the pointer must move before a pump that found nothing looks again. Finding the open sea is slow work. */
const RETRY_DISTANCE = 8;

const rate = createRate('hadal:pumpRate', { initial: 100, min: 20, max: 500, step: 20 });

/** Where this press last pumped, and whether that found nothing. */
const Intake = defineResource({
  name: 'hadal:pumpIntake',
  saved: false,
  create: () => ({ at: undefined as Vec3 | undefined, isIdle: false }),
});

/** Lowers the liquid under the pointer. */
export const pumpTool: Tool = {
  name: 'hadal:pump',
  label: 'Pump',
  icon: 'M12 14V3M8 7l4-4 4 4M3 17c3-2.5 6 2.5 9 0s6 2.5 9 0M3 21c3-2.5 6 2.5 9 0s6 2.5 9 0',
  settings: [rate],
  press(world) {
    const intake = Object.assign(resource(world, Intake), { isIdle: false });
    return atIntervals((aim, seconds) => {
      const at = nozzleOf(aim);
      if (intake.isIdle && intake.at && distance(at, intake.at) < RETRY_DISTANCE) return;
      intake.at = at;
      send(world, Pump, { at, volume: rate.get(world) * seconds });
    });
  },
  preview: (world, aim) => previewRate(aim, rate.get(world), COLOUR),
};

/** Tells the player when their pump finds nothing to lower. */
export const reportPumping = defineSystem({
  name: 'hadal:reportPumping',
  phase: 'view',
  run(world) {
    const intake = resource(world, Intake);
    for (const { player, volume } of events(world, Pumped)) {
      if (player !== senderOf(world) || !intake.at) continue;
      intake.isIdle = volume === 0;
      if (intake.isIdle) noticesOf(world).show(TOPIC, NOTHING_TO_PUMP, { seconds: 6 });
      else noticesOf(world).hide(TOPIC);
    }
  },
});
