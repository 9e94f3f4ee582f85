import type { World } from '../../../src/ecs/index.js';

export const HELM_NAMES = ['throttle', 'yaw', 'pitch', 'lift', 'drill', 'deposit'] as const;

/** What the pilot asks of the submarine: axes are -1..1, and switches are on when above 0. */
export type Helm = Record<(typeof HELM_NAMES)[number], number>;

export interface Binding {
  /** Physical keys, as `KeyboardEvent.code` names them, and buttons of the captured mouse: `Mouse0`, `Mouse2`. */
  codes: readonly string[];
  /** Bindings with the same label share one line of the on-screen help. */
  label: string;
  /** Added to the helm while any of the codes is down. */
  hold?: Partial<Helm>;
  /** Called once a press, in the input phase. */
  press?: (world: World) => void;
  /** Also works with Ctrl or Command, repeats while held, and may have codes such as `Shift+KeyZ`. */
  shortcut?: boolean;
}

export const steeringBindings: readonly Binding[] = [
  { codes: ['KeyW'], label: 'Ahead, astern', hold: { throttle: 1 } },
  { codes: ['KeyS'], label: 'Ahead, astern', hold: { throttle: -1 } },
  { codes: ['KeyA', 'ArrowLeft'], label: 'Turn', hold: { yaw: -1 } },
  { codes: ['KeyD', 'ArrowRight'], label: 'Turn', hold: { yaw: 1 } },
  { codes: ['ArrowUp'], label: 'Nose up, down', hold: { pitch: 1 } },
  { codes: ['ArrowDown'], label: 'Nose up, down', hold: { pitch: -1 } },
  { codes: ['KeyE'], label: 'Rise, sink', hold: { lift: 1 } },
  { codes: ['KeyQ'], label: 'Rise, sink', hold: { lift: -1 } },
  { codes: ['Space', 'Mouse0'], label: 'Drill', hold: { drill: 1 } },
  { codes: ['KeyF', 'Mouse2'], label: 'Deposit rock', hold: { deposit: 1 } },
];
