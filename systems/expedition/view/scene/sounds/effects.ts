import { tone } from '../../../../public-view.js';
import { drone, patter, swell, together } from './synthesis.js';

const peal = (pitches: number[], gap: number, seconds = 2.2, level = 0.16) =>
  tone(...pitches.map((pitch, n) => ({ pitch, seconds, level, delay: n * gap })));

const clank = (delay: number, pitch = 310) =>
  tone(
    { pitch, seconds: 0.3, level: 0.16, delay, shape: 'triangle' },
    { pitch: 2.76 * pitch, seconds: 0.18, level: 0.08, delay },
  );

const fizz = patter(3, 240, [500, 1500], 0.03);

export const EFFECTS = {
  located: tone({ pitch: 784, seconds: 1.6, level: 0.14, delay: 0.6 }),
  taken: peal([523, 659, 784, 1047], 0.11),
  ending: peal([262, 392, 523, 659, 784, 1047, 784, 1047], 0.35),
  noted: peal([880, 1109, 1319], 0.08, 1, 0.12),
  lode: tone(
    { pitch: 1760, seconds: 0.6, level: 0.06, delay: 0.35 },
    { pitch: 2349, seconds: 0.6, level: 0.05, delay: 0.45 },
  ),
  alarm: tone({ pitch: 466, endPitch: 440, seconds: 0.3, level: 0.14, shape: 'triangle' }),
  lowBattery: peal([660, 494], 0.18, 0.3, 0.14),
  failed: tone({ pitch: 150, endPitch: 30, seconds: 1.8, level: 0.35, shape: 'sawtooth' }),
  struck: together(clank(0, 150), swell({ source: 'noise', pitches: [900, 150], seconds: 0.6, level: 0.8 })),
  docked: together(clank(0, 160), clank(0.16, 200), peal([392, 523], 0.3, 1.6, 0.12)),
  founded: peal([262, 330, 392, 523], 0.2, 2, 0.13),
  built: together(
    clank(0),
    clank(0.2),
    clank(0.4, 370),
    swell({ source: 'triangle', pitches: [392, 784, 784], seconds: 1.1, level: 0.14, attack: 0.2, delay: 0.55 }),
  ),
  crate: together(clank(0, 190), peal([784, 988, 1175], 0.07, 0.5, 0.1)),
  spilt: tone({ pitch: 196, endPitch: 150, seconds: 0.18, level: 0.14, shape: 'triangle' }),
  fuse: tone({ pitch: 1480, seconds: 0.07, level: 0.12 }),
  blast: together(
    tone({ pitch: 110, endPitch: 28, seconds: 1.6, level: 0.4 }),
    swell({ source: 'noise', pitches: [900, 160, 60], Q: 0.6, seconds: 2.4, level: 0.6 }),
    swell({ source: fizz, pitches: [800], seconds: 2, level: 0.15, attack: 0.4, delay: 0.2 }),
  ),
  shatter: together(
    clank(0, 120),
    swell({ source: patter(2, 90, [1500, 4200], 0.08), pitches: [2800, 1800], Q: 0.6, seconds: 1.6, level: 0.35 }),
  ),
  melt: together(
    swell({ source: 'noise', pitches: [3500, 1800], seconds: 3, level: 0.3, attack: 0.2 }),
    swell({ source: fizz, pitches: [700, 1200], seconds: 3, level: 0.25, attack: 0.3 }),
  ),
  hatch: together(
    swell({ source: 'sawtooth', pitches: [140, 230, 190], seconds: 0.8, level: 0.14, attack: 0.1, waver: [31, 200] }),
    clank(0.8, 180),
  ),
};

/** It rises as the hold fills, from 0 to 1. */
export const oreChink = (fullness: number) =>
  tone({
    pitch: 880 * 2 ** (Math.round(7 * fullness + 2 * Math.random()) / 7),
    seconds: 0.25,
    level: 0.1,
    shape: 'triangle',
  });

/** They sound for as long as the gear works. */
export const GEAR_LOOPS = {
  blowing: together(
    drone({ source: 'noise', pitch: 2200, level: 0.09 }),
    drone({ source: fizz, pitch: 900, Q: 0.5, level: 0.13 }),
  ),
  pumping: together(
    drone({ source: 'sawtooth', pitch: 73, level: 0.1, throb: [4, 0.9] }),
    drone({ source: 'noise', pitch: 420, Q: 3, level: 0.3, waver: [4, 600] }),
  ),
  scanning: drone({ source: 'sine', pitch: 1047, level: 0.045, waver: [2, 250], throb: [14, 0.6] }),
};
