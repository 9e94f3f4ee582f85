import { resource, send } from 'hadal';
import { controlsFor, CreateSphere, defineVisual, type GameOptions, type Panel } from 'hadal/game';
import { Blast, CRATER_RADIUS, Fire, Torpedo, torpedoes, Tube } from './plugin.js';

const torpedoVisual = defineVisual({
  component: Torpedo,
  create({ scene, paint }) {
    const node = CreateSphere('torpedo', { diameterX: 0.6, diameterY: 0.6, diameterZ: 2.6, segments: 8 }, scene);
    node.material = paint('#E8492B');
    const exhaust = CreateSphere('exhaust', { diameter: 0.8, segments: 6 }, scene);
    exhaust.material = paint('#FFB060', 4);
    exhaust.parent = node;
    exhaust.position.z = 1.3;
    return { node };
  },
});

const blastVisual = defineVisual({
  component: Blast,
  create({ scene, paint }) {
    const node = CreateSphere('blast', { diameter: 2 * CRATER_RADIUS, segments: 12 }, scene);
    node.material = paint('#FF7A26', 5);
    return {
      node,
      update: ({ progress }) => node.scaling.setAll(Math.sin(Math.PI * Math.sqrt(progress))),
    };
  },
});

const tubePanel: Panel = {
  name: 'tube',
  create({ world }) {
    const node = document.createElement('div');
    return {
      node,
      show() {
        const { readyAt, hits } = resource(world, Tube);
        const [key = 'no key'] = controlsFor(world, 'Fire a torpedo');
        node.textContent = `Torpedo ${world.tick < readyAt ? 'loading' : `ready (${key})`} · hits: ${hits}`;
      },
    };
  },
};

export const options: GameOptions = {
  plugins: [
    {
      ...torpedoes,
      view: {
        keys: [{ codes: ['KeyT'], label: 'Fire a torpedo', press: (world) => send(world, Fire, {}) }],
        visuals: [torpedoVisual, blastVisual],
        panels: [tubePanel],
      },
    },
  ],
};
