import { defineResource, resource, type World } from '../../../src/ecs/index.js';
import type { Binding } from '../../../systems/input/bindings.js';
import { Pause, setPause, togglePause } from '../../../systems/input/pause.js';
import { prefer, preferencesOf } from '../../../systems/input/preferences.js';
import { layersOf } from '../../../systems/ui/game.js';
import type { Layer } from '../../../systems/ui/layers.js';
import { Settings } from './dialog.js';

const SettingsLayer = defineResource({
  name: 'settingsLayer',
  saved: false,
  create: () => ({ layer: undefined as Layer | undefined, wasPaused: false }),
});

export function settingsLayer(world: World): Layer {
  const state = resource(world, SettingsLayer);
  const onClose = () => setPause(world, state.wasPaused);
  return (state.layer ??= { name: 'Settings', look: 'dialog', View: Settings, onClose });
}

/** The game is paused while they are open. */
export function openSettings(world: World): void {
  if (!layersOf(world).isOpen(settingsLayer(world)))
    resource(world, SettingsLayer).wasPaused = resource(world, Pause).isOn;
  setPause(world, true);
  layersOf(world).open(settingsLayer(world));
}

const toggleMute = (world: World) => prefer(world, { muted: !preferencesOf(world).muted });
const switchCamera = (world: World) =>
  prefer(world, { camera: preferencesOf(world).camera === 'chase' ? 'cockpit' : 'chase' });

export const settingsKeys: readonly Binding[] = [
  { codes: ['KeyC'], name: 'Camera', label: 'Camera, mute', pad: 'Y', press: switchCamera, whilePaused: true },
  { codes: ['KeyN'], name: 'Mute', label: 'Camera, mute', press: toggleMute, whilePaused: true },
  { codes: ['KeyP'], name: 'Pause', label: 'Pause, settings', pad: 'Start', press: togglePause, whilePaused: true },
  { codes: ['KeyG'], name: 'Settings', label: 'Pause, settings', press: openSettings, whilePaused: true },
];
