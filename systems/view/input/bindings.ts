/** What the pilot asks of the submarine: axes are -1..1, and switches are on when above 0. */
export type Helm = Record<'throttle' | 'yaw' | 'pitch' | 'lift' | 'drill' | 'deposit', number>;

export interface Binding {
  /** Physical keys, as `KeyboardEvent.code` names them, and buttons of the captured mouse: `Mouse0`, `Mouse2`. */
  codes: string[];
  /** Bindings with the same label share one line of the on-screen help. */
  label: string;
  /** Added to the helm while any of the codes is down. */
  hold?: Partial<Helm>;
  /** Called once a press, in the input phase. */
  press?: () => void;
}

/** Digits, the wheel, Z, Y and M are kept free for tools. */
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
