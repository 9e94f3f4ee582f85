import { isLocalPlayer, playSound, tone } from '../../../public-view.js';
import { defineResource, defineSystem, events, findPlayer, resource, TICKS_PER_SECOND } from '../../../public.js';
import { HullFailed, hullStateOf } from '../../components.js';
import { FindLocated, FindTaken } from '../../finds/components.js';

const peal = (pitches: number[], gap: number) =>
  tone(...pitches.map((pitch, n) => ({ pitch, seconds: 2.2, level: 0.16, delay: n * gap })));

const located = tone({ pitch: 784, seconds: 1.6, level: 0.14, delay: 0.6 });
const taken = peal([523, 659, 784, 1047], 0.11);
const ending = peal([262, 392, 523, 659, 784, 1047, 784, 1047], 0.35);
const alarm = tone({ pitch: 466, endPitch: 440, seconds: 0.3, level: 0.14, shape: 'triangle' });
const failed = tone({ pitch: 150, endPitch: 30, seconds: 1.8, level: 0.35, shape: 'sawtooth' });

const Alarm = defineResource({ name: 'hullAlarm', saved: false, create: () => ({ dueAt: 0 }) });

/** Rings for finds, and sounds an alarm that quickens as the hull strains. */
export const soundExpedition = defineSystem({
  name: 'soundExpedition',
  phase: 'view',
  run(world) {
    if (findPlayer(world) === undefined) return;
    const isOwn = ({ entity }: { entity: number }) => isLocalPlayer(world, entity);
    if (events(world, FindLocated).some(isOwn)) playSound(world, located);
    if (events(world, HullFailed).some(isOwn)) playSound(world, failed);
    for (const { isLast } of events(world, FindTaken)) playSound(world, isLast ? ending : taken);
    const { cause, strain } = hullStateOf(world);
    if (!cause || world.tick < resource(world, Alarm).dueAt) return;
    resource(world, Alarm).dueAt = world.tick + (1 - 0.75 * strain) * TICKS_PER_SECOND;
    playSound(world, alarm);
  },
});
