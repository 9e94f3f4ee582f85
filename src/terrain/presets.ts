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

/** `near` within `inner` metres of the centre, `far` beyond `outer`. Elsewhere it costs only what `far` does. */
function nearOrigin(inner: number, outer: number, near: RecipeNode, far: RecipeNode, center = [0, 0, 0]): RecipeNode {
  const by = { type: 'sphere', center, radius: outer };
  return { type: 'blend', by, start: 0, end: outer - inner, from: far, to: near };
}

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

/** The ocean's broad rise and fall, which all its parts share. It is level at the origin, whatever the seed. */
const swell = nearOrigin(90, 260, 0, fractal(0.0022, 26, 2, { flat: true, salt: 1 }));

/** Keeps the reef and the wild arches out of the first view. */
const clearing = nearOrigin(28, 62, -30, 0, [0, -24, -14]);

const sand = sum(plane(-40), swell, fractal(0.014, 3, 3, { flat: true, gain: 0.4 }));

/** Stacks and mesas with ledges. Noise stretched upward gives them steep sides and a few overhangs. */
const reef = sum(
  plane(-42),
  swell,
  clearing,
  { type: 'terrace', height: 9, strength: 0.45 },
  fractal(0.0105, 36, 3, { gain: 0.4, stretch: [1, 3, 1] }),
  fractal(0.075, 1.7, 2),
);

/** Heights with rounded crests, and troughs under the sand. */
const leaps: RecipeNode = {
  type: 'blend',
  by: fractal(0.009, 1, 1, { flat: true }),
  start: -0.8,
  end: 0.65,
  from: -52,
  to: -16,
};

/** Where a winding wall crosses a rolling sheet: ribs that leap out of the sand and dive back in. */
const arches: RecipeNode = {
  type: 'tubes',
  of: [fractal(0.006, 60, 1, { flat: true }), sum(plane(0), swell, leaps)],
  radius: sum(5, clearing, fractal(0.06, 1.6, 2)),
};

/** One arch is placed by design, so that every dive begins facing one. */
const gate: RecipeNode = {
  type: 'tubes',
  of: [
    sum({ type: 'sphere', center: [7, -37, -39], radius: 21 }, fractal(0.025, 2.5, 1)),
    { type: 'plane', normal: [-0.3, 0, 1], height: -39.5 },
  ],
  radius: sum({ type: 'blend', by: plane(-42), start: -24, end: 0, from: 3.4, to: 7 }, fractal(0.09, 1.1, 2)),
};

const caves: RecipeNode = {
  type: 'tubes',
  of: [fractal(0.0055, 50, 2, { gain: 0.3 }), fractal(0.0055, 50, 2, { gain: 0.3, stretch: [1, 0.6, 1] })],
  radius: sum(7, clearing),
};

const ball = (center: number[], radius: number): RecipeNode => ({ type: 'sphere', center, radius });
const boulder = (center: number[], radius: number): RecipeNode => sum(ball(center, radius), fractal(0.07, 1.1, 2));
const union = (smooth: number, ...of: RecipeNode[]): RecipeNode => ({ type: 'union', of, smooth });
const subtraction = (smooth: number, from: RecipeNode, remove: RecipeNode): RecipeNode => ({
  type: 'subtraction',
  from,
  remove,
  smooth,
});

/** A bowl of brine, a dome of air and a lava cone are placed by design, so that every dive has one of each nearby. */
const landmarks = union(0, boulder([-36, -59, -62], 27), boulder([44, -38, -58], 18), boulder([-4, -56, -104], 21));
const landmarkHollows = union(
  0,
  boulder([-36, -26, -62], 17),
  boulder([44, -37, -58], 13),
  boulder([36, -39, -46], 7.5),
);

/** Open water around the landmarks, whatever the reef would have done there. */
const glades = union(
  0,
  ball([-32, -12, -54], 29),
  ball([34, -14, -44], 27),
  ball([-4, -12, -96], 29),
  ball([-66, 4, 4], 45),
);

const seabed = subtraction(
  2,
  union(3, subtraction(3, union(3, sand, reef, arches), union(0, caves, glades)), gate, landmarks),
  landmarkHollows,
);

const ocean: Recipe = {
  density: { type: 'ruins', on: seabed, at: [[-72, -16, 4]], spacing: 640, heights: [0, 10] },
  slope: 1,
  spawn: [0, -31, 0],
  features: [
    { type: 'pool', liquid: 'brine', at: [[-36, -30, -62]], volume: 2000 },
    { type: 'pool', liquid: 'air', at: [[44, -32, -58]], volume: 2400 },
    { type: 'vent', liquid: 'lava', at: [[-4, -10, -104]], volume: 600, spacing: 420, heights: [-40, -20] },
    { type: 'pool', liquid: 'brine', spacing: 150, heights: [-70, -20] },
    { type: 'pool', liquid: 'air', spacing: 110, heights: [-110, -40] },
  ],
  look: looks.ocean,
};

export const presets = { ocean, classic, hills, terraces, planet };
export type PresetName = keyof typeof presets;
