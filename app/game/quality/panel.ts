import { Streaming } from '../../../components/chunks.js';
import { resource } from '../../../src/ecs/index.js';
import type { Choice, Panel } from '../../../systems/view/plugin.js';
import { Stage } from '../../../systems/view/stage.js';
import { element, setText } from '../ui/element.js';
import { createSettings } from '../ui/settings.js';
import { ChosenQuality } from './control.js';
import { QUALITIES, type Quality } from './levels.js';

const choice: Choice<Quality> = {
  label: 'Graphics quality',
  choices: QUALITIES.map((name) => ({ name })),
  get: (world) => resource(world, ChosenQuality).quality,
  set: (world, quality) => void (resource(world, ChosenQuality).quality = quality),
};

export const qualityPanel: Panel = {
  name: 'quality',
  dock: 'top',
  hidden: true,
  toggle: { codes: ['KeyG'], label: 'Graphics quality' },
  create({ world }) {
    const settings = createSettings(world, [choice]);
    const outcome = element('span', 'reading');
    settings.node.append(element('div', 'setting', element('span', 'heading', 'Now'), outcome));
    return {
      node: element('div', 'toolbar', settings.node),
      show() {
        const engine = resource(world, Stage).scene.getEngine();
        const pixels = `${engine.getRenderWidth()} × ${engine.getRenderHeight()}`;
        setText(outcome, `${resource(world, Streaming).viewDistance} m, ${pixels}`);
        settings.show();
      },
    };
  },
};
