// Life of one's own: two kinds of fish, which are simulation state, and seeps for the view half to draw.
import { addShoal, defineComponent, defineSpecies, raycast, spawn, Transform, type Plugin, type Recipe } from 'hadal';

/** It has `depths`, so it also comes wild. */
const clownfish = defineSpecies({
  name: 'clownfish',
  depths: [0, 60],
  hover: 3,
  count: 24,
  look: { length: 0.8, depth: 0.22, bars: 3, back: '#FF5A00', flank: '#FF7A1A', belly: '#FFB070', fins: '#FFFFFF' },
});

const moonJelly = defineSpecies({
  ...{ name: 'moonJelly', count: 7, cruise: 0.3, dash: 1, sight: 5, range: 5 },
  look: { body: 'jelly', length: 2.2, depth: 0.3, glow: 1, beat: 0.5, tints: ['#FFD98A'] },
});

/** A place where gas comes out of the seabed. */
export const Seep = defineComponent({ name: 'seep', fields: {}, requires: [Transform] });

export const garden: Plugin = {
  name: 'garden',
  needs: ['life'],
  species: [clownfish, moonJelly],
  components: [Seep],
  setup(world) {
    addShoal(world, { species: 'clownfish', at: [-6, -20, -11] });
    addShoal(world, { species: 'moonJelly', at: [9, -16, -18] });
    for (const [x, z] of [
      [-10, -18],
      [5, -12],
      [16, -26],
    ]) {
      const floor = raycast(world, [x, 0, z], [0, -1, 0]);
      if (floor) spawn(world, Seep, [Transform, { x, y: floor.point[1], z }]);
    }
  },
};

/** It has wild fish, and no plants but the plugin's. */
export const dunes: Recipe = {
  spawn: [0, -19, 0],
  seaLevel: 0,
  density: {
    type: 'sum',
    of: [
      { type: 'plane', height: -26 },
      { type: 'fractal', frequency: 0.025, amplitude: 5, octaves: 3 },
    ],
  },
  life: { fish: 0.5 },
};
