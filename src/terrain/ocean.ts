// The default world. Each zone is one branch of a blend by a flat field, so a chunk pays only for the zones it touches.
import type { ReadonlyVec3 } from '../math/vector.js';
import { looks } from './look.js';
import type { RecipeNode } from './nodes/define-node.js';
import { oceanMaterials } from './ocean-materials.js';
import { oceanPlaces, offshore, PASSAGES, SHORES, TRENCH } from './ocean-zones.js';
import type { Recipe } from './recipe.js';
import { ball, blend, column, fractal, plane, rod, subtraction, sum, terrace, tubes, union } from './shorthand.js';

const flat = true;
const boulder = (center: ReadonlyVec3, radius: number): RecipeNode => sum(ball(center, radius), fractal(0.07, 1.1, 2));

/** The reef's broad rise and fall, which all its parts share. It is level around the spawn, whatever the seed. */
const swell = blend(column(0, -50, 290), [0, 170], fractal(0.003, 9, 1, { flat, salt: 1 }), 0);

/** Keeps the stacks out of the first view. */
const clearing = blend(ball([0, -24, -14], 62), [0, 34], 0, -30);

const sand = sum(plane(-40), sum(swell, fractal(0.014, 3, 3, { flat, gain: 0.4 })));

/** Stacks and mesas with ledges. Noise stretched upward gives them steep sides and a few overhangs. */
const stacks = sum(
  plane(-42),
  swell,
  clearing,
  terrace(9, 0.45),
  fractal(0.0105, 36, 3, { gain: 0.4, stretch: [1, 3, 1] }),
  fractal(0.075, 1.7, 2),
);

/** Heights with rounded crests, and troughs under the sand. */
const leaps = blend(fractal(0.009, 1, 1, { flat }), [-0.8, 0.65], -52, -16);

/** Where a winding wall crosses a rolling sheet: ribs that leap out of the sand and dive back in. */
const arches = tubes(
  // None near the spawn, where the glades would cut them into pieces that float.
  sum(blend(column(-10, -60, 135), [0, 30], 5, -8), fractal(0.06, 1.6, 2)),
  fractal(0.006, 60, 1, { flat }),
  sum(plane(0), sum(swell, leaps)),
);

/** One arch is placed by design, so that every dive begins facing one. */
const gate = tubes(
  sum(blend(plane(-42), [-24, 0], 3.4, 7), fractal(0.09, 1.1, 2)),
  sum(ball([7, -37, -39], 21), fractal(0.025, 2.5, 1)),
  { type: 'plane', normal: [-0.3, 0, 1], height: -39.5 },
);

/** A bowl of brine, a dome of air and a lava cone are placed by design, so that every dive has one of each nearby. */
const landmarks = union(0, boulder([-36, -59, -62], 27), boulder([44, -38, -58], 18), boulder([-4, -56, -104], 21));
const landmarkHollows = union(
  0,
  boulder([-36, -26, -62], 17),
  boulder([44, -37, -58], 13),
  boulder([36, -39, -46], 7.5),
);

/** Open water around the landmarks and along the way down, whatever the stacks would have done there. */
const glades = union(
  0,
  ball([-32, -12, -54], 29),
  ball([34, -14, -44], 27),
  ball([-4, -12, -96], 29),
  ball([-66, 4, 4], 45),
  rod(...PASSAGES.lane, 9),
);

const reef = subtraction(
  2,
  union(3, subtraction(3, union(3, sand, stacks, arches), glades), gate, landmarks),
  landmarkHollows,
);

const gullies = fractal(0.024, 6, 2, { flat, gain: 0.4, salt: 4 });

/** The height of the ground beyond the reef: a long slope to the caves' plateau, then a cliff to the basin. */
const shelf = sum(blend(offshore, [125, 255], -42, -116), blend(sum(offshore, gullies), [322, 384], 0, -128));

const kelpForest = subtraction(
  3,
  sum(plane(0), terrace(11, 0.8), sum(shelf, fractal(0.017, 7, 2, { flat, gain: 0.4 })), fractal(0.06, 1.1, 2)),
  ball(oceanPlaces.kelpForest, 9),
);

/** Winding tunnels, which pinch out below the foot of the cliff. */
const tunnels = tubes(
  blend(plane(0), [190, 250], 7.5, -12),
  fractal(0.011, 27, 1),
  fractal(0.011, 27, 1, { stretch: [1, 0.6, 1] }),
);

/** A hall on the way down, with a side dome whose own shell of rock holds its air in. */
const domeShell = ball([10, -154, -306], 19);
const hall = union(
  4,
  rod(...PASSAGES.shaft, 9),
  rod(...PASSAGES.gallery, 9),
  ball(oceanPlaces.caves, 17),
  ball([6, -172, -308], 15),
  ball([10, -157, -306], 13),
);

/** One noise roughens the plateau and every wall inside it. */
const caves = sum(
  subtraction(
    3,
    union(2, subtraction(4, sum(plane(4), terrace(19, 0.6), shelf, fractal(0.022, 8, 1)), tunnels), domeShell),
    hall,
  ),
  fractal(0.075, 1.7, 2, { stretch: [1, 1.8, 1] }),
);

/** Pockmarked flats with salt mounds. One wide bowl is placed by design. */
const mounds = blend(fractal(0.03, 1, 2, { flat, gain: 0.35 }), [0.55, 1.25], 0, 13);
const flats = sum(plane(0), sum(shelf, mounds, fractal(0.015, 4, 2, { flat, gain: 0.3 })));
const brineBasin = subtraction(3, union(4, flats, boulder([0, -282, -420], 45)), boulder([0, -213, -420], 42));

/** A slot that narrows from 70 m either side at its mouth to 40 at the bottom, with ledges and buttresses. */
const chasm = tubes(
  sum(
    { type: 'product', of: [plane(0), -0.035] },
    sum(TRENCH.halfWidth + 6, terrace(37, -0.2)),
    fractal(0.016, 10, 3, { gain: 0.42, stretch: [1, 2.4, 1] }),
  ),
  sum(offshore, -TRENCH.middle),
);

const CONES: ReadonlyVec3[] = [
  [-26, -1099, -538],
  [34, -1101, -522],
];

const trenchFloor = union(
  5,
  sum(plane(-1098), { type: 'ridged', frequency: 0.022, amplitude: 7, octaves: 3, feedback: 2, flat }),
  ...CONES.map((center) => boulder(center, 17)),
);

const abyss = subtraction(5, brineBasin, subtraction(5, chasm, trenchFloor));

const around = (metres: number, reach: number) => [metres - reach, metres + reach] as const;

const seabed = blend(
  offshore,
  around(SHORES.kelpForest, 18),
  reef,
  blend(offshore, around(SHORES.caves - 8, 10), kelpForest, blend(offshore, [376, 394], caves, abyss)),
);

export const ocean: Recipe = {
  density: { type: 'ruins', on: seabed, at: [[-72, -16, 4]], spacing: 640, heights: [0, 10] },
  materials: oceanMaterials,
  slope: 1,
  spawn: [0, -31, 0],
  seaLevel: 0,
  features: [
    { type: 'pool', liquid: 'brine', at: [[-36, -30, -62]], volume: 2000 },
    { type: 'pool', liquid: 'air', at: [[44, -32, -58]], volume: 2400 },
    { type: 'vent', liquid: 'lava', at: [[-4, -10, -104]], volume: 600, spacing: 420, heights: [-40, -20] },
    { type: 'pool', liquid: 'brine', spacing: 150, heights: [-70, -20] },
    { type: 'pool', liquid: 'air', at: [[10, -154, -306]], spacing: 60, heights: [-200, -130] },
    { type: 'pool', liquid: 'brine', at: [[0, -240, -420]], volume: 7000 },
    { type: 'pool', liquid: 'brine', spacing: 80, heights: [-240, -232] },
    {
      type: 'vent',
      liquid: 'lava',
      at: CONES.map(([x, , z]) => [x, -1070, z]),
      volume: 600,
      spacing: 110,
      heights: [-1080, -1070],
    },
  ],
  life: { plants: 'ocean' },
  look: looks.ocean,
};
