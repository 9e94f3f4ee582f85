// A terrain of one's own: a new kind of recipe node, mixed with built-in ones.
import { defineNode, schemas, sin, vec, type Plugin, type Recipe } from 'hadal';

/** Metres by which a pillar swells and narrows. */
const BULGE = 0.8;

/** A pillar in the middle of each square of a grid. */
const colonnade = defineNode({
  name: 'colonnade',
  parameters: { spacing: schemas.numberIn(8, 256), radius: schemas.numberIn(1, 32), top: schemas.coordinate },
  density({ spacing, radius, top }, random) {
    const phase = 2 * Math.PI * random();
    const fromMiddle = (along: number) => along - (Math.floor(along / spacing) + 0.5) * spacing;
    return (x, y, z) => {
      const side = radius + BULGE * sin(y / 2 + phase) - vec.length([fromMiddle(x), 0, fromMiddle(z)]);
      return Math.min(side, top - y);
    };
  },
  // Optional. It lets the engine skip the open water above the pillars without sampling it.
  bounds: ({ spacing, radius, top }, { min, max }) => [
    Math.min(-spacing, top - max[1]),
    Math.min(radius + BULGE, top - min[1]),
  ],
});

export const pillars: Plugin = { name: 'pillars', nodes: [colonnade] };

export const temple: Recipe = {
  spawn: [0, 14, 0],
  density: {
    type: 'union',
    smooth: 3,
    of: [
      { type: 'sum', of: [{ type: 'plane' }, { type: 'fractal', frequency: 0.02, amplitude: 3, flat: true }] },
      { type: 'colonnade', spacing: 28, radius: 3.5, top: 30 },
    ],
  },
  look: { rock: ['#E9DFC8', '#C9B79A'], rockPeriod: 12.5 },
};
