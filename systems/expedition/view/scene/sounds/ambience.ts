import type { Sound } from '../../../../public-view.js';
import type { Zone } from '../../../../public.js';
import { drone, echoing, patter, together } from './synthesis.js';

export const AMBIENCE: Record<Zone | 'outpost', Sound> = {
  /** Snapping shrimp, and the surf overhead. */
  reef: together(
    drone({ source: patter(7, 190, [2200, 5200], 0.004), pitch: 3400, Q: 0.6, level: 0.11 }),
    drone({ source: 'noise', pitch: 900, Q: 0.8, level: 0.045, throb: [0.13, 0.85], waver: [0.13, 500] }),
  ),
  /** Fronds that rustle in the surge, and stalks that creak. */
  kelpForest: together(
    drone({ source: 'noise', pitch: 480, Q: 3, level: 0.14, throb: [0.09, 0.7], waver: [0.06, 700] }),
    drone({ source: patter(9, 170, [240, 330], 0.025), pitch: 300, level: 0.075, throb: [0.17, 1] }),
  ),
  /** Drips, and a hollow note. */
  caves: together(
    echoing(drone({ source: patter(17, 11, [750, 1500], 0.12), pitch: 1100, Q: 0.5, level: 0.085 }), 0.31),
    drone({ source: 'noise', pitch: 175, Q: 14, level: 0.4, throb: [0.05, 0.5] }),
  ),
  /** Glassy notes that beat against each other. */
  brineBasin: together(
    ...[587, 590, 880, 1319].map((pitch, n) =>
      drone({ source: 'sine', pitch, level: 0.013 - 0.003 * n, throb: [0.043 + 0.027 * n, 0.9] }),
    ),
    drone({ source: patter(13, 9, [130, 220], 0.3), pitch: 190, level: 0.05 }),
  ),
  /** The rock's rumble, and a slow discord. */
  trench: together(
    drone({ source: 'noise', pitch: 70, Q: 1.5, level: 0.3, throb: [0.08, 0.6] }),
    ...[98, 104].map((pitch, n) =>
      drone({ source: 'sawtooth', pitch, level: 0.012, throb: [0.031 + 0.02 * n, 1], waver: [0.04, 40] }),
    ),
  ),
  /** A warm chord, and water that laps. */
  outpost: together(
    ...[131, 196, 330].map((pitch, n) =>
      drone({ source: 'triangle', pitch, level: 0.016, throb: [0.1 + 0.04 * n, 0.5] }),
    ),
    drone({ source: patter(11, 16, [350, 650], 0.09), pitch: 500, level: 0.04 }),
  ),
};
