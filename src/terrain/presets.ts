import { looks } from './look.js';
import { ocean } from './ocean.js';
import type { Recipe } from './recipe.js';
import { fractal, plane, sum } from './shorthand.js';

/** The look of Sebastian Lague's submarine scene, from its published settings. The benchmark's workload. */
const classic: Recipe = {
  density: sum(
    plane(-26.1),
    { type: 'terrace', height: 14.73, strength: 1.06 },
    { type: 'ridged', frequency: 0.009345, amplitude: 32.6, octaves: 8, lacunarity: 2, gain: 0.54, feedback: 10 },
  ),
  slope: 1,
  spawn: [0, 44, 0],
  look: looks.classic,
};

const hills: Recipe = {
  density: sum(plane(0), fractal(0.004, 18, 2, { flat: true }), fractal(0.016, 15, 4, { gain: 0.42 })),
  slope: 1,
  spawn: [0, 14, 0],
  life: { plants: 'kelp' },
  look: looks.hills,
};

const terraces: Recipe = {
  density: sum(
    plane(0),
    { type: 'terrace', height: 8, strength: 0.85 },
    { type: 'hardFloor', height: -28, strength: 30 },
    fractal(0.006, 30, 3, { flat: true }),
    fractal(0.03, 3, 3),
  ),
  slope: 1,
  spawn: [0, 16, 0],
  life: { plants: 'reef' },
  look: looks.terraces,
};

const planet: Recipe = {
  density: sum(
    { type: 'sphere', radius: 110 },
    { type: 'ridged', frequency: 0.011, amplitude: 16, octaves: 5, gain: 0.45, feedback: 2 },
  ),
  slope: 1,
  spawn: [0, 118, 72],
  look: looks.planet,
};

/** The built-in recipes, to copy and change. A release may retune them; a saved world keeps the recipe that it had. */
export const presets = { ocean, classic, hills, terraces, planet };
/** What `terrain` takes as a string. */
export type PresetName = keyof typeof presets;
