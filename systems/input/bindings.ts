import type { World } from '../../src/ecs/index.js';
import type { PadButton } from './pad-buttons.js';

export const HELM_NAMES = ['throttle', 'yaw', 'pitch', 'lift', 'drill', 'deposit'] as const;

/** What the pilot asks of the submarine: axes are -1..1, and switches are on when above 0. */
export type Helm = Record<(typeof HELM_NAMES)[number], number>;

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

export const steeringBindings: readonly Binding[] = [
  { codes: ['KeyW'], name: 'Ahead', label: 'Ahead, astern', hold: { throttle: 1 } },
  { codes: ['KeyS'], name: 'Astern', label: 'Ahead, astern', hold: { throttle: -1 } },
  { codes: ['KeyA', 'ArrowLeft'], name: 'Turn left', label: 'Turn', hold: { yaw: -1 } },
  { codes: ['KeyD', 'ArrowRight'], name: 'Turn right', label: 'Turn', hold: { yaw: 1 } },
  { codes: ['ArrowUp'], name: 'Nose up', label: 'Nose up, down', hold: { pitch: 1 } },
  { codes: ['ArrowDown'], name: 'Nose down', label: 'Nose up, down', hold: { pitch: -1 } },
  { codes: ['KeyE'], name: 'Rise', label: 'Rise, sink', pad: 'RB', touch: 'Rise', hold: { lift: 1 } },
  { codes: ['KeyQ'], name: 'Sink', label: 'Rise, sink', pad: 'LB', touch: 'Sink', hold: { lift: -1 } },
  { codes: ['Space', 'Mouse0'], label: 'Drill', pad: 'RT', touch: 'Drill', hold: { drill: 1 } },
  { codes: ['KeyF', 'Mouse2'], label: 'Deposit rock', pad: 'LT', touch: 'Deposit', hold: { deposit: 1 } },
];
