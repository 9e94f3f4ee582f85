import type { World } from '../../src/ecs/index.js';
import { distance, dot, subtract, type ReadonlyVec3 } from '../../src/math/vector.js';
import { refuse } from '../../src/validation/parse.js';
import { directionOf, focusOf } from '../render/pose.js';
import { playSound, type Sound } from './speaker.js';

/** Hertz that get through from close by, and from the edge of hearing. */
const BRIGHTEST = 7000;
const DULLEST = 500;
/** Metres within which a sound is on neither side. */
const HEAD = 4;

/** As `playSound`, from a place: on its side of the player, and fainter and duller out to `reach` metres. */
export function playSoundAt(world: World, sound: Sound, at: ReadonlyVec3, reach = 100): void {
  if (!(reach > 0)) refuse('playSoundAt', 'reach', reach, 'a number above 0');
  const { position, yaw } = focusOf(world);
  const range = distance(at, position);
  const nearness = 1 - range / reach;
  if (!(nearness > 0)) return;
  const pan = (0.8 * dot(subtract(at, position), directionOf(yaw + Math.PI / 2, 0))) / (range + HEAD);
  playSound(world, (context, output) => {
    const muffle = new BiquadFilterNode(context, { frequency: DULLEST * (BRIGHTEST / DULLEST) ** nearness });
    const fader = new GainNode(context, { gain: nearness * nearness });
    muffle.connect(fader).connect(new StereoPannerNode(context, { pan })).connect(output);
    sound(context, muffle);
  });
}
