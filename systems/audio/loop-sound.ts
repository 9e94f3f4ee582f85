import { defineResource, resource, type World } from '../../src/ecs/index.js';
import { refuse } from '../../src/validation/parse.js';
import { audibleSoundscape, type Sound } from './speaker.js';

/** 60 dB down. */
const SILENCE = 0.001;

const Loops = defineResource({
  name: 'hadal:loops',
  saved: false,
  create: () => new Map<Sound, { fader: GainNode; level: number; isConnected: boolean }>(),
});

/**
 * Brings a sound that never stops to a level from 0 to 1, covering most of the change in `seconds`. Call it in every
 * frame. The sound is built when it is first heard, and costs nothing once it has faded out.
 */
export function loopSound(world: World, sound: Sound, level: number, seconds = 0.1): void {
  if (!(level >= 0 && level <= 1)) refuse('loopSound', 'level', level, 'a number from 0 to 1');
  const [soundscape, loops] = [audibleSoundscape(world), resource(world, Loops)];
  if (!soundscape || (level === 0 && !loops.has(sound))) return;
  const { context, output } = soundscape;
  if (!loops.has(sound)) {
    loops.set(sound, { fader: new GainNode(context, { gain: 0 }), level: 0, isConnected: false });
    sound(context, loops.get(sound)!.fader);
  }
  const loop = loops.get(sound)!;
  if (Math.abs(level - loop.level) > 0.02 * level)
    loop.fader.gain.setTargetAtTime((loop.level = level), context.currentTime, seconds);
  const isHeard = level > 0 || loop.fader.gain.value > SILENCE;
  if (isHeard === loop.isConnected) return;
  loop.isConnected = isHeard;
  if (isHeard) loop.fader.connect(output);
  else loop.fader.disconnect();
}
