import { defineResource, resource, type World } from '../../../src/ecs/index.js';
import type { Binding } from '../../../systems/input/bindings.js';
import { togglePause } from '../../../systems/input/pause.js';
import { prefer, preferencesOf } from '../../../systems/input/preferences.js';

/** How a key reaches the settings dialog, once there is an interface. */
export const SettingsSwitch = defineResource({
  name: 'settingsSwitch',
  saved: false,
  create: () => ({ open: () => {} }),
});

const openSettings = (world: World) => resource(world, SettingsSwitch).open();
const toggleMute = (world: World) => prefer(world, { muted: !preferencesOf(world).muted });
const switchCamera = (world: World) =>
  prefer(world, { camera: preferencesOf(world).camera === 'chase' ? 'cockpit' : 'chase' });

export const settingsKeys: readonly Binding[] = [
  { codes: ['KeyC'], name: 'Camera', label: 'Camera, mute', pad: 'Y', press: switchCamera, whilePaused: true },
  { codes: ['KeyN'], name: 'Mute', label: 'Camera, mute', press: toggleMute, whilePaused: true },
  { codes: ['KeyP'], name: 'Pause', label: 'Pause, settings', pad: 'Start', press: togglePause, whilePaused: true },
  { codes: ['KeyG'], name: 'Settings', label: 'Pause, settings', press: openSettings, whilePaused: true },
];
