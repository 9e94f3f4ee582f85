import { looks } from './look.js';
import type { RecipeNode } from './nodes/define-node.js';
import type { Recipe } from './recipe.js';

const sum = (...of: RecipeNode[]): RecipeNode => ({ type: 'sum', of });
const plane = (height: number): RecipeNode => ({ type: 'plane', height });
const fractal = (frequency: number, amplitude: number, octaves: number, more = {}): RecipeNode => ({
  type: 'fractal',
  frequency,
  amplitude,
  octaves,
  ...more,
});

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
  spawn: [0, 30, 0],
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
  spawn: [0, 40, 0],
  look: looks.terraces,
};

const planet: Recipe = {
  density: sum(
    { type: 'sphere', radius: 110 },
    { type: 'ridged', frequency: 0.011, amplitude: 16, octaves: 5, gain: 0.45, feedback: 2 },
  ),
  slope: 1,
  spawn: [0, 100, 120],
  look: looks.planet,
};

const seabed = sum(plane(-40), fractal(0.003, 20, 3, { flat: true, salt: 1 }), {
  type: 'ridged',
  frequency: 0.014,
  amplitude: 11,
  octaves: 4,
  gain: 0.42,
  feedback: 2,
});

/** Metres above the seabed's broad shape, negated. */
const depthUnderSeabed = sum(plane(-34), fractal(0.003, 20, 3, { flat: true, salt: 1 }));

/** Winding ribs that thin out with height, so that those left standing rise from the seabed and return to it. */
const arches: RecipeNode = {
  type: 'tubes',
  of: [fractal(0.009, 30, 1), fractal(0.009, 30, 1)],
  radius: sum({ type: 'blend', by: depthUnderSeabed, start: -44, end: -8, from: -8, to: 5 }, fractal(0.06, 1.2, 2)),
};

const caves: RecipeNode = {
  type: 'tubes',
  of: [fractal(0.008, 34, 2, { gain: 0.3 }), fractal(0.008, 34, 2, { gain: 0.3, stretch: [1, 0.6, 1] })],
  radius: 7,
};

const ocean: Recipe = {
  density: { type: 'subtraction', from: { type: 'union', of: [seabed, arches], smooth: 4 }, remove: caves, smooth: 3 },
  slope: 1,
  spawn: [0, 0, 0],
  look: looks.ocean,
};

export const presets = { ocean, classic, hills, terraces, planet };
export type PresetName = keyof typeof presets;
