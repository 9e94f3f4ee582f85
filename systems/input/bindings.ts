import type { World } from '../../src/ecs/index.js';
import type { PadButton } from './pad-buttons.js';

export const HELM_NAMES = ['throttle', 'strafe', 'yaw', 'pitch', 'lift', 'drill', 'deposit'] as const;

/** The controls of the player's vehicle: axes are -1..1, and switches are on when above 0. */
export type Helm = Record<(typeof HELM_NAMES)[number], number>;

/** An action and its default controls. The player can rebind it, so show its key by `controlsFor`. */
export interface Binding {
  /** Physical keys, as `KeyboardEvent.code` names them, and buttons of the captured mouse: `Mouse0`, `Mouse2`. */
  codes: readonly string[];
  /** Bindings with the same label share one line of the on-screen help. */
  label: string;
  /** In the settings and the touch list, where each binding has its own line. Default: the label. */
  name?: string;
  /** A gamepad button that does the same. */
  pad?: PadButton;
  /** The caption of an on-screen button that does the same. Without one, a `press` is listed under More. */
  touch?: string;
  /** Whether `press` is called while the player has paused. */
  whilePaused?: boolean;
  /** Added to the helm while any of the codes is down. */
  hold?: Partial<Helm>;
  /** Called once a press, in the input phase. */
  press?: (world: World) => void;
  /** Also works with Ctrl or Command, repeats while held, and may have codes such as `Shift+KeyZ`. */
  shortcut?: boolean;
}

/** What the on-screen button for the binding at `place` holds down. */
export const touchCode = (place: number): string => `Touch${place}`;

/** What gear's button on the toolbar holds down. */
export const gearCode = (name: string): string => `Gear:${name}`;

/** While gear is chosen, this gamepad button holds down `CHOSEN_GEAR`. The other trigger still drills. */
export const GEAR_BUTTON: PadButton = 'LT';
export const CHOSEN_GEAR = 'ChosenGear';

/** Without a binding that steers, the mouse and the sticks do not steer either. */
export const canSteer = (bindings: readonly Binding[]): boolean => bindings.some(({ hold }) => hold);
