import { resource, type World } from '../../src/ecs/index.js';
import { Devices } from '../../systems/input/devices.js';
import { readGamepads } from '../../systems/input/gamepad.js';
import { MENU_BUTTONS } from '../../systems/input/menu-pad.js';
import { PAD_BUTTONS } from '../../systems/input/pad-buttons.js';
import { Pause, setPause } from '../../systems/input/pause.js';
import { PlayerPreferences, prefer, readPreferences, type Preferences } from '../../systems/input/preferences.js';
import { Displays } from '../../systems/render/show-display.js';
import { connectedPads, createMenuNavigator, topMenuIn } from './gamepad-menus.js';
import { createPauseScreen } from './pause-screen.js';
import { createTouchControls } from './touch-controls.js';
import { SettingsSwitch } from './settings/keys.js';
import { connectSound } from './connect-sound.js';

export interface ControlOptions {
  /** As `onPreferencesChange` last gave them. What is missing or damaged takes its default. */
  preferences?: unknown;
  /** Called when the player changes a key or a setting, with plain JSON data. */
  onPreferencesChange?: (preferences: Preferences) => void;
  /** Opens the host page's own menu. Given this, the pause screen has a button for it, which a gamepad can reach. */
  onMenu?: () => void;
  /** With `false` there are no built-in panels, tools, keys, touch controls or pause screen. Your plugins' remain. */
  interface?: boolean;
}

/** Joins the settings, pause, gamepads, touch and sound to a world whose keys and panels are already in place. */
export function connectControls(world: World, root: HTMLElement, options: ControlOptions, signal: AbortSignal) {
  const devices = resource(world, Devices);
  prefer(world, readPreferences(options.preferences));
  resource(world, PlayerPreferences).onChange = options.onPreferencesChange;

  async function openSettings(): Promise<void> {
    const wasPaused = resource(world, Pause).isOn;
    setPause(world, true);
    const { showSettings } = await import('./settings/dialog.js');
    if (!signal.aborted) showSettings(world, root, () => setPause(world, wasPaused));
  }
  resource(world, SettingsSwitch).open = () => void openSettings().catch(reportError);

  const matchSound = connectSound(world, root, signal);
  const navigateMenu = createMenuNavigator();
  let isPlaying = false;

  function pauseOnLeaving(): void {
    if (!isPlaying) return;
    if (options.interface !== false) setPause(world, true);
    // A hidden tab gets no more frames.
    matchSound(false);
  }
  if (options.interface !== false) {
    const [touch, pause] = [createTouchControls(world, root), createPauseScreen(world, root, options.onMenu)];
    resource(world, Displays).push(touch.show, pause.show);
    addEventListener('blur', pauseOnLeaving, { signal });
  }
  document.addEventListener('visibilitychange', () => document.hidden && pauseOnLeaving(), { signal });

  return {
    /** Until `hasStarted`, nothing pauses by itself: the first terrain needs ticks. */
    beforeFrame(hasStarted: boolean, seconds: number): void {
      isPlaying = hasStarted;
      const menu = topMenuIn(root);
      readGamepads(devices, connectedPads(), menu && (menu instanceof HTMLDialogElement ? PAD_BUTTONS : MENU_BUTTONS));
      navigateMenu(menu, seconds);
      matchSound(true);
    },
    /** The frames have stopped. */
    onStopped(): void {
      isPlaying = false;
      // The button that closes the host's menu is still down when frames start again.
      for (const button of MENU_BUTTONS) devices.padButtons.add(button);
      navigateMenu(undefined, 0);
      matchSound(false);
    },
  };
}
