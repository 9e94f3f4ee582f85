import { defineMaterial, type Recipe } from 'hadal';

/** It takes twice as long to drill as plain rock. */
export const cobalt = defineMaterial({ name: 'cobalt', colour: '#3D6BFF', glow: 0.3, hardness: 2 });

const bumps = { type: 'fractal', frequency: 0.04, amplitude: 2, octaves: 3 };
const crag = { type: 'sphere', center: [0, 2, -32], radius: 15 };
const seams = { type: 'strata', period: 6, thickness: 2.5, warp: bumps };

/** A seabed at y = 0, with a crag on it. Rock is wherever `density` is 0 or more. */
export const seabed: Recipe = {
  density: { type: 'sum', of: [{ type: 'union', smooth: 5, of: [{ type: 'plane' }, crag] }, bumps] },
  materials: [
    { material: 'sand', where: { type: 'intersection', of: [{ type: 'crust', thickness: 1 }, { type: 'level' }] } },
    { material: 'cobalt', where: { type: 'intersection', of: [seams, { ...crag, radius: 18 }] } },
  ],
  life: { plants: 'reef' },
};
