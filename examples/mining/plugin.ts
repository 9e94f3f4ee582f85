// Ore is a material that the recipe places. Whatever the drill removes of it goes into the hold.
import { defineMaterial, defineResource, defineSystem, events, resource, TerrainEdited } from 'hadal';
import type { Plugin, Recipe } from 'hadal';

const noise = { type: 'fractal', frequency: 0.03, amplitude: 12, octaves: 1 };
export const cliff: Recipe = {
  spawn: [0, 12, 10],
  density: {
    type: 'sum',
    of: [
      { type: 'union', smooth: 6, of: [{ type: 'plane' }, { type: 'box', center: [0, 0, -80], size: [120, 70, 120] }] },
      { ...noise, amplitude: 1.5 },
    ],
  },
  materials: [
    { material: 'shale', where: { type: 'strata', period: 9, thickness: 2 } },
    { material: 'cobalt', where: { type: 'tubes', radius: 2.5, of: [noise, noise] } },
    { material: 'sand', where: { type: 'intersection', of: [{ type: 'crust', thickness: 1 }, { type: 'level' }] } },
  ],
};

/** Cubic metres of cobalt. */
export const Hold = defineResource({ name: 'hold', create: () => ({ ore: 0 }) });

/** An undo reports the opposite of its stroke, so it takes the ore back. */
const gatherOre = defineSystem({
  name: 'gatherOre',
  run(world) {
    for (const { removed, added } of events(world, TerrainEdited))
      resource(world, Hold).ore += (removed.cobalt ?? 0) - (added.cobalt ?? 0);
  },
});

export const mining: Plugin = {
  name: 'mining',
  materials: [defineMaterial({ name: 'cobalt', colour: '#3D6BFF', glow: 0.25, hardness: 3 })],
  resources: [Hold],
  systems: [gatherOre],
};
