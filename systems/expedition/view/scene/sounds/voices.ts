import { tone, type Sound } from '../../../../public-view.js';
import type { Mood, SpeciesName } from '../../../creatures/components.js';
import { patter, swell, together } from './synthesis.js';

interface Voice {
  /** What it says every so many `seconds` in a mood, and what it says as a mood begins. */
  readonly calls: Partial<Record<Mood, Sound>>;
  readonly cries: Partial<Record<Mood, Sound>>;
  readonly seconds: number;
  /** Metres. */
  readonly reach: number;
}

const chimes = tone(...[1175, 1568, 1397].map((pitch, n) => ({ pitch, seconds: 1.1, level: 0.09, delay: 0.2 * n })));
const clack = tone({ pitch: 900, endPitch: 500, seconds: 0.07, level: 0.25, shape: 'triangle' });
const jet = together(clack, swell({ source: 'noise', pitches: [1500, 500], seconds: 0.7, level: 0.4 }));

const whistle = (pitches: number[], seconds: number) =>
  swell({ source: 'sine', pitches, seconds, level: 0.12, attack: 0.12, waver: [9, 45] });
export const crackle = swell({
  source: patter(2, 260, [1800, 5000], 0.004),
  pitches: [3000],
  Q: 0.5,
  seconds: 0.4,
  level: 0.35,
});

const growl = (level: number) =>
  swell({ source: 'sawtooth', pitches: [85, 120, 70], seconds: 1.4, level, attack: 0.3, waver: [27, 380] });
const snarl = together(
  growl(0.3),
  swell({ source: 'noise', pitches: [1400, 3000, 1800], Q: 2, seconds: 1.2, level: 0.45, attack: 0.15 }),
);

/** It ends two octaves under the bells' note. */
const song = together(
  swell({
    source: 'sawtooth',
    pitches: [65, 98, 147, 131, 131],
    seconds: 6,
    level: 0.3,
    attack: 1.6,
    Q: 6,
    waver: [4, 18],
  }),
  swell({
    source: 'sine',
    pitches: [262, 392, 330, 262],
    seconds: 5,
    level: 0.1,
    attack: 1.5,
    delay: 1.4,
    waver: [5, 25],
  }),
);
const roar = together(
  swell({
    source: 'sawtooth',
    pitches: [55, 124, 110, 62],
    seconds: 3.4,
    level: 0.4,
    attack: 0.35,
    Q: 5,
    waver: [21, 170],
  }),
  swell({ source: 'noise', pitches: [200, 800, 250], seconds: 3.4, level: 0.6, attack: 0.5 }),
);
const groan = swell({ source: 'sawtooth', pitches: [110, 46], seconds: 3, level: 0.3, attack: 0.4, waver: [6, 60] });

export const VOICES: Record<SpeciesName, Voice> = {
  nautilus: { calls: { calm: chimes }, cries: { hiding: clack, fleeing: jet }, seconds: 6, reach: 80 },
  ray: {
    calls: { calm: whistle([520, 700, 620], 1.2), following: whistle([620, 930, 780, 1040], 0.9) },
    cries: { following: whistle([520, 1040], 0.6), fleeing: whistle([1200, 420], 0.5) },
    seconds: 8,
    reach: 80,
  },
  eel: {
    calls: { calm: growl(0.14), returning: growl(0.14), hunting: snarl },
    cries: { hunting: snarl },
    seconds: 7,
    reach: 100,
  },
  leviathan: { calls: { calm: song }, cries: { hunting: roar, stunned: groan }, seconds: 17, reach: 420 },
};
