// A terrain of one's own: a new kind of recipe node, mixed with built-in ones.
import { defineNode, ops, schemas, type Expression, type Plugin, type Recipe } from 'hadal';

const { add, divide, floor, length, min, multiply, sin, subtract, x, y, z } = ops;

/** Metres by which a pillar swells and narrows. */
const BULGE = 0.8;

/** A pillar in the middle of each square of a grid. Written with `ops`, it runs in the workers and on the GPU. */
const colonnade = defineNode({
  name: 'colonnade',
  parameters: { spacing: schemas.numberIn(8, 256), radius: schemas.numberIn(1, 32), top: schemas.coordinate },
  density({ spacing, radius, top }, random) {
    const phase = 2 * Math.PI * random();
    const fromMiddle = (along: Expression) =>
      subtract(along, multiply(add(floor(divide(along, spacing)), 0.5), spacing));
    const girth = add(radius, multiply(BULGE, sin(add(divide(y, 2), phase))));
    return min(subtract(girth, length(fromMiddle(x), fromMiddle(z))), subtract(top, y));
  },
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
