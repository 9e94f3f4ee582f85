import { defineSystem, type World } from '../../../src/ecs/index.js';
import { perAxis, type ReadonlyVec3 } from '../../../src/math/vector.js';
import { messageOf } from '../../../src/validation/parse.js';
import { aimOf, aimThrough } from '../../input/aim.js';
import { chosenTool } from '../../input/toolbox.js';
import type { Choice, Slider, Tool, ViewPlugin } from '../../input/view-plugin.js';
import {
  COPY_TOOL,
  largestSize,
  sayOfStamp,
  STAMP_COLOURS,
  STAMP_SIZES,
  STAMP_TOOL,
  stampSettings,
  stampSize,
} from './stamp-settings.js';

const NOTHING_HELD = 'There is nothing to stamp yet. Copy some rock, or import a model from the world menu.';

type Range = Pick<Slider, 'min' | 'max' | 'step' | 'wheel'>;

const slider = (
  field: 'copySize' | 'size' | 'turn' | 'tilt' | 'height',
  label: string,
  unit: string,
  range: Range,
): Slider => ({
  label,
  ...range,
  format: (value) => `${value}${unit}`,
  get: (world) => stampSettings(world)[field],
  set: (world, value) => (stampSettings(world)[field] = value),
});

const mode: Choice<keyof typeof STAMP_COLOURS> = {
  label: 'Mode',
  choices: [{ name: 'add' }, { name: 'cut' }, { name: 'replace' }],
  get: (world) => stampSettings(world).mode,
  set: (world, value) => (stampSettings(world).mode = value),
};

/** On whole metres, so that a copy is of the world's own samples. */
const cubeAt = (world: World, point: ReadonlyVec3) => ({
  center: perAxis((axis) => Math.round(point[axis])),
  radius: stampSettings(world).copySize / 2,
});

/** Both tools act when the button comes up, so that a finger, which cannot hover, can drag the preview into place. */
const press = () => () => {};

const copy: Tool = {
  name: COPY_TOOL,
  label: 'Copy',
  icon: 'M9 9h12v12H9zM5 15H3V3h12v2',
  settings: [
    slider('copySize', 'Size', ' m', {
      min: 4,
      max: (world) => largestSize(world, 64, [1, 1, 1]),
      step: 2,
      wheel: true,
    }),
  ],
  press,
  release(world, { hit }) {
    if (!hit) return;
    const { center, radius } = cubeAt(world, hit.point);
    import('./held-volume.js')
      .then(({ holdCopy }) => holdCopy(world, center, radius))
      .catch((error) => sayOfStamp(world, `Could not copy: ${messageOf(error)}`));
  },
  preview: (world, { hit }) => hit && { ...cubeAt(world, hit.point), shape: 'box', colour: '#8FD8FF' },
};

const stamp: Tool = {
  name: STAMP_TOOL,
  label: 'Stamp',
  icon: 'M4 21h16M5 18v-4h5V9a3.5 3.5 0 1 1 4 0v5h5v4z',
  settings: [
    mode,
    {
      ...slider('size', 'Size', ' m', {
        ...STAMP_SIZES,
        max: (world) => stampSize(world, STAMP_SIZES.max),
        wheel: true,
      }),
      get: (world) => stampSize(world),
    },
    slider('turn', 'Turn', '°', { min: -180, max: 180, step: 15 }),
    slider('tilt', 'Tilt', '°', { min: -180, max: 180, step: 15 }),
    slider('height', 'Height', '%', { min: 0, max: 100, step: 5 }),
  ],
  press,
  release(world, aim) {
    const { held } = stampSettings(world);
    if (held) held.stamp(aim);
    else sayOfStamp(world, NOTHING_HELD);
  },
};

const previewStamp = defineSystem({
  name: 'hadal:previewStamp',
  phase: 'view',
  after: ['followCamera'],
  run(world) {
    // While the pointer is on the sliders, what they do is shown in the middle of the picture.
    stampSettings(world).held?.show(
      chosenTool(world) === stamp ? (aimOf(world) ?? aimThrough(world, 0, 0)) : undefined,
    );
  },
});

/** The Copy and Stamp tools. */
export const volumesView: ViewPlugin = {
  name: 'hadal:volumesView',
  needs: ['edits'],
  systems: [previewStamp],
  view: { tools: [copy, stamp] },
};
