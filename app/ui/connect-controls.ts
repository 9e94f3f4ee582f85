import { resource, type World } from '../../src/ecs/index.js';
import { Devices } from '../../systems/input/devices.js';
import { connectedPads, readGamepads } from '../../systems/input/gamepad.js';
import { Views } from '../../systems/input/gather-views.js';
import { MENU_BUTTONS } from '../../systems/input/menu-pad.js';
import { setPause } from '../../systems/input/pause.js';
import { PlayerPreferences, prefer, readPreferences, type Preferences } from '../../systems/input/preferences.js';
import { Displays } from '../../systems/render/show-display.js';
import { connectSound } from './connect-sound.js';
import type { HudOptions } from './hud.js';
import type { GameInterface } from './index.js';
import { panelFocusKey } from './panel-focus.js';
import { createPauseScreen } from './pause-screen.js';

export interface ControlOptions extends HudOptions {
  /** As `onPreferencesChange` last gave them. What is missing or damaged takes its default. */
  preferences?: unknown;
  /** Called when the player changes a key or a setting, with plain JSON data. */
  onPreferencesChange?: (preferences: Preferences) => void;
}

/** Joins the settings, pause, gamepads, touch and sound to a world whose keys and panels are already in place. */
export function connectControls(
  world: World,
  { root, owner }: GameInterface,
  options: ControlOptions,
  signal: AbortSignal,
) {
  const devices = resource(world, Devices);
  const { keys } = resource(world, Views);
  if (options.interface !== false) keys.push(panelFocusKey(root, keys));
  if (matchMedia('(pointer: coarse)').matches) devices.latest = 'touch';
  prefer(world, readPreferences(options.preferences));
  resource(world, PlayerPreferences).onChange = options.onPreferencesChange;

  const matchSound = connectSound(world, root, signal);
  let isPlaying = false;

  function pauseOnLeaving(): void {
    if (!isPlaying) return;
    if (options.interface !== false) setPause(world, true);
    // A hidden tab gets no more frames.
    matchSound(false);
  }
  if (options.interface !== false) {
    resource(world, Displays).push(createPauseScreen(world, options.onMenu));
    addEventListener('blur', pauseOnLeaving, { signal });
  }
  document.addEventListener('visibilitychange', () => document.hidden && pauseOnLeaving(), { signal });

  return {
    /** Until `hasStarted`, nothing pauses by itself: the first terrain needs ticks. */
    beforeFrame(hasStarted: boolean, seconds: number): void {
      isPlaying = hasStarted;
      const pads = connectedPads();
      const isInMenu = owner.update(pads, devices.latest === 'gamepad', seconds);
      readGamepads(devices, pads, isInMenu ? MENU_BUTTONS : []);
      matchSound(true);
    },
    /** What was pressed while there were no frames must not all happen now. */
    onResumed(): void {
      devices.presses.length = devices.mouseX = devices.mouseY = devices.wheel = 0;
      devices.wasToolPressed = false;
    },
    /** The frames have stopped. */
    onStopped(): void {
      isPlaying = false;
      // The button that closes the host's menu is still down when frames start again.
      for (const button of MENU_BUTTONS) devices.padButtons.add(button);
      owner.rest();
      matchSound(false);
    },
  };
}
