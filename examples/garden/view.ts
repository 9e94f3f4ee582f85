import { gamePlugins, positionOf, vec } from 'hadal';
import {
  bubbles,
  defineParticles,
  definePlant,
  defineVisual,
  emitParticles,
  shownPose,
  TransformNode,
  type GameOptions,
} from 'hadal/game';
import { dunes, garden, Seep } from './plugin.js';

/** A ribbon that twists as it rises, 1 tall, and pales toward its tip. */
function ribbon(steps: number) {
  const heights = Array.from({ length: steps + 1 }, (_, step) => step / steps);
  const edges = (y: number) => {
    const [width, angle] = [0.02 + 0.1 * Math.sin(Math.PI * y), 5 * y];
    return [-width, width].flatMap((side) => [side * Math.cos(angle), 1.1 * y - 0.1, side * Math.sin(angle)]);
  };
  return {
    positions: heights.flatMap(edges),
    indices: heights.slice(1).flatMap((_, step) => [0, 1, 3, 0, 3, 2].map((corner) => 2 * step + corner)),
    colors: heights.flatMap((y) => [0, 1].flatMap(() => [0.2 + y, 0.2 + y, 0.2 + y, 1])),
  };
}

const plants = [
  definePlant({
    ...{ name: 'corkscrew', shape: ribbon(14), farShape: ribbon(4) },
    ...{ colours: ['#E8508A', '#FF8A50'], sizes: [3, 7], share: 0.5, isTall: true, sway: 0.12 },
  }),
  // A built-in shape, in other colours.
  definePlant({ name: 'emberCoral', shape: 'staghorn', colours: ['#FF6A20'], share: 0.06, glow: 1.2 }),
  definePlant({ name: 'blueGrass', shape: 'grass', colours: ['#30A8A0', '#4080D0'], share: 0.8 }),
];

const embers = defineParticles({
  name: 'embers',
  look: 'spark',
  colour: '#FFB040',
  glow: 3,
  radius: [0.06, 0.16],
  seconds: [2, 4],
  spread: 2,
  rise: 1,
});
const ink = defineParticles({ name: 'ink', colour: '#2A1848', radius: [1, 2], seconds: [3, 5], spread: 3 });

const seepVisual = defineVisual({
  component: Seep,
  create: ({ world, entity, scene }) => ({
    node: new TransformNode('seep', scene),
    update() {
      const at = positionOf(world, entity);
      emitParticles(world, bubbles, { at, rate: 14, scale: 2.5, push: [0, 3, 0] });
      emitParticles(world, embers, { at, rate: 16, push: [0, 2, 0] });
    },
  }),
});

export const options: GameOptions = {
  terrain: dunes,
  spawn: dunes.spawn,
  plugins: [
    ...gamePlugins,
    {
      ...garden,
      view: {
        plants,
        visuals: [seepVisual],
        keys: [
          {
            codes: ['KeyT'],
            label: 'Squirt ink',
            press(world) {
              const { position, forward } = shownPose(world);
              emitParticles(world, ink, {
                at: vec.along(position, forward, 3),
                push: vec.scale(forward, 9),
                count: 20,
              });
            },
          },
        ],
      },
    },
  ],
};
