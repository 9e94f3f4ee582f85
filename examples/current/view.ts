import { send } from 'hadal';
import { CreateSphere, defineVisual, type GameOptions } from 'hadal/game';
import { current, DropFloats, Float } from './plugin.js';

const floatVisual = defineVisual({
  component: Float,
  create({ scene, paint }) {
    const node = CreateSphere('float', { diameter: 0.7, segments: 6 }, scene);
    node.material = paint('#FF6FA5', 0.4);
    return { node };
  },
});

export const options: GameOptions = {
  plugins: [
    {
      ...current,
      view: {
        keys: [{ codes: ['KeyB'], label: 'Drop floats', press: (world) => send(world, DropFloats, {}) }],
        visuals: [floatVisual],
      },
    },
  ],
};
