import { Character } from '../../../components/character.js';
import { findPlayer } from '../../../components/player.js';
import { defineSystem, has, resource, send, store } from '../../../src/ecs/index.js';
import type { Binding } from '../../input/bindings.js';
import { helmChanges } from '../../input/helm.js';
import type { Tool, ViewPlugin } from '../../input/view-plugin.js';
import { CameraRig } from '../../render/camera.js';
import { ControlCharacter } from '../commands.js';

const keys: readonly Binding[] = [
  { codes: ['KeyW'], name: 'Forward', label: 'Forward, back', hold: { throttle: 1 } },
  { codes: ['KeyS'], name: 'Back', label: 'Forward, back', hold: { throttle: -1 } },
  { codes: ['KeyA'], name: 'Step left', label: 'Step aside', hold: { strafe: -1 } },
  { codes: ['KeyD'], name: 'Step right', label: 'Step aside', hold: { strafe: 1 } },
  { codes: ['ArrowLeft'], name: 'Turn left', label: 'Turn', hold: { yaw: -1 } },
  { codes: ['ArrowRight'], name: 'Turn right', label: 'Turn', hold: { yaw: 1 } },
  { codes: ['ArrowUp'], name: 'Look up', label: 'Look up, down', hold: { pitch: 1 } },
  { codes: ['ArrowDown'], name: 'Look down', label: 'Look up, down', hold: { pitch: -1 } },
  { codes: ['Space'], label: 'Jump, swim up', pad: 'RB', touch: 'Jump', hold: { lift: 1 } },
  { codes: ['KeyQ'], label: 'Dive', pad: 'LB', touch: 'Dive', hold: { lift: -1 } },
];

/** It has no `press`, so the mouse looks around. */
const walk: Tool = { name: 'walk', label: 'Walk', icon: 'M13 4h.1M8 21l3-7 1-6 3 4h3M7 12l2-3 3-1M11 14l4 3v4' };

const sendCharacterControls = defineSystem({
  name: 'hadal:sendCharacterControls',
  after: ['readInput'],
  run(world) {
    const entity = findPlayer(world);
    if (entity === undefined || !has(world, entity, Character)) return;
    const { radius, height } = store(world, Character);
    Object.assign(resource(world, CameraRig), {
      boom: 3 * height[entity],
      rise: Math.max(0, height[entity] / 2 - 0.6 * radius[entity]),
      ahead: 0,
    });
    for (const [name, value] of helmChanges(world, 'strafe')) {
      if (name === 'drill' || name === 'deposit') continue;
      send(world, ControlCharacter, {
        [name === 'throttle' ? 'forward' : name]: value,
        ...(name === 'lift' && { jump: value > 0 }),
      });
    }
  },
});

/** Lets the local player drive their character, with the camera at its head or behind it. It takes the submarine's keys. */
export const charactersView: ViewPlugin = {
  name: 'hadal:charactersView',
  needs: ['characters'],
  systems: [sendCharacterControls],
  view: { tools: [walk], keys },
};
