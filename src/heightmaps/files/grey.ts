import { InputError } from '../../validation/parse.js';

/** The share of white by which a grey's channels may differ, as colour profiles and dithering leave them. */
const MOST_TINT = 0.02;

/** Grey levels from pixels of grey or of red, green and blue, each perhaps with alpha. A clear pixel is no data. */
export function greyLevels(name: string, samples: ArrayLike<number>, channels: number, white: number): Float32Array {
  if (channels === 1) return new Float32Array(samples);
  const levels = new Float32Array(samples.length / channels);
  const [hasAlpha, hasColour] = [channels % 2 === 0, channels > 2];
  for (let pixel = 0, at = 0; pixel < levels.length; pixel++, at += channels) {
    const isClear = hasAlpha && samples[at + channels - 1] === 0;
    levels[pixel] = isClear ? NaN : samples[at];
    if (isClear || !hasColour) continue;
    const tint = Math.max(Math.abs(samples[at] - samples[at + 1]), Math.abs(samples[at] - samples[at + 2]));
    if (tint > MOST_TINT * white) throw colourFault(name);
  }
  return levels;
}

export const colourFault = (name: string): InputError =>
  new InputError(
    `${name}: this is a colour picture; expected a heightmap in greys, with black lowest and white highest`,
  );
