import { defineResource, resource, type World } from '../../src/ecs/index.js';
import { clamp } from '../../src/math/vector.js';
import { canSteer, type Binding } from './bindings.js';
import { isForControl } from './control-keys.js';

export type DeviceKind = 'keyboard' | 'gamepad' | 'touch';

/** Each -1..1, with the dead zone taken out. */
export interface Stick {
  right: number;
  up: number;
}

/** The left stick and the right. One at rest may be absent. */
export type Sticks = Partial<Record<'move' | 'look', Stick>>;

/** What the player's devices have done. Listeners write it; `readInput` consumes it. */
export interface DeviceState {
  /** The one last used. The mouse counts as the keyboard. */
  latest: DeviceKind;
  padSticks: Sticks;
  touchSticks: Sticks;
  /** Down at the last reading. It outlasts `releaseAll`, so that a button held through a pause is not pressed anew. */
  padButtons: Set<string>;
  held: Set<string>;
  /** Codes pressed since the last frame, in order. */
  presses: string[];
  /** Pixels of mouse travel, right and down, that the submarine has yet to turn through. */
  mouseX: number;
  mouseY: number;
  /** Whether the mouse works a tool. Otherwise a click captures it, to steer. */
  isPointing: boolean;
  /** Whether a gamepad's left trigger works the chosen gear, and not its binding. */
  isGearChosen: boolean;
  /** From the middle of the picture, in halves of its height. Absent while the pointer is elsewhere. */
  pointer?: { right: number; up: number };
  isToolHeld: boolean;
  /** Since the last frame, so that a quick click is not lost. */
  wasToolPressed: boolean;
  /** Notches away from the player that have yet to be used. */
  wheel: number;
  /** Whether an action works, with what lies over the game now. */
  allows: (binding: Binding) => boolean;
}

export const Devices = defineResource({
  name: 'devices',
  saved: false,
  create: (): DeviceState => ({
    ...{ latest: 'keyboard', padSticks: {}, touchSticks: {}, padButtons: new Set() },
    ...{ held: new Set(), presses: [], mouseX: 0, mouseY: 0, wheel: 0 },
    ...{ isPointing: false, isGearChosen: false, isToolHeld: false, wasToolPressed: false, allows: () => true },
  }),
});

export function releaseAll(state: DeviceState): void {
  state.held.clear();
  state.presses.length = state.mouseX = state.mouseY = 0;
  state.isToolHeld = state.wasToolPressed = false;
  state.padSticks = {};
  state.touchSticks = {};
}

/** Pixels of scrolling that count as a notch. A wheel's own notches are larger, and count as one each. */
const NOTCH = 50;
const RIGHT_BUTTON_BIT = 2;

/** With Ctrl or Command a key goes by its letter, as in every other program; alone, by its position. */
function shortcutFor(event: KeyboardEvent, bindings: readonly Binding[]): string | undefined {
  const goesByLetter = (event.ctrlKey || event.metaKey) && /^[a-z]$/i.test(event.key);
  const code = goesByLetter ? `Key${event.key.toUpperCase()}` : event.code;
  const candidates = event.shiftKey ? [`Shift+${code}`, code] : [code];
  return candidates.find((each) => bindings.some(({ shortcut, codes }) => shortcut && codes.includes(each)));
}

/**
 * Listens for keys while focus is inside `root`, so the rest of a host page keeps its own.
 * A click on `canvas` captures the mouse, unless it is pointing. Aborting `signal` removes every listener.
 */
export function listenToDevices(
  state: DeviceState,
  bindings: readonly Binding[],
  { root, canvas, signal }: { root: HTMLElement; canvas: HTMLElement; signal: AbortSignal },
) {
  const page = root.ownerDocument;
  const options = { signal };
  const isCaptured = () => (canvas.getRootNode() as Document | ShadowRoot).pointerLockElement === canvas;

  function press(code: string): void {
    if (!state.held.has(code)) state.presses.push(code);
    state.held.add(code);
  }

  /** A click that has been made still counts, though the focus moves with it. */
  function release(): void {
    const { wasToolPressed } = state;
    releaseAll(state);
    state.wasToolPressed = wasToolPressed;
  }

  function onKeyDown(event: KeyboardEvent): void {
    // macOS sends no key-up for keys let go while Command is down.
    if (event.metaKey) state.held.clear();
    if (event.altKey || event.defaultPrevented || isForControl(event)) return;
    const allowed = bindings.filter(state.allows);
    const shortcut = shortcutFor(event, allowed);
    if (shortcut) {
      event.preventDefault();
      state.presses.push(shortcut);
    }
    if (shortcut || event.ctrlKey || event.metaKey) return;
    if (!allowed.some(({ codes }) => codes.includes(event.code))) return;
    event.preventDefault();
    state.latest = 'keyboard';
    // A key held through a pause steers again, but is not pressed anew.
    if (event.repeat) state.held.add(event.code);
    else press(event.code);
  }

  async function capture(): Promise<void> {
    try {
      await canvas.requestPointerLock();
    } catch {
      // Browsers refuse just after Escape, and in sandboxed frames. The keyboard still steers.
    }
  }

  function point({ clientX, clientY }: MouseEvent): void {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    state.pointer = { right: (2 * (clientX - left) - width) / height, up: 1 - (2 * (clientY - top)) / height };
  }

  function onMouseDown(event: MouseEvent): void {
    if (isCaptured()) return press(`Mouse${event.button}`);
    if (event.button !== 0) return;
    point(event);
    if (state.isPointing) state.isToolHeld = state.wasToolPressed = true;
    else if (canSteer(bindings)) void capture();
  }

  function onMouseUp({ button }: MouseEvent): void {
    state.held.delete(`Mouse${button}`);
    if (button === 0) state.isToolHeld = false;
  }

  function onMouseMove(event: MouseEvent): void {
    if (!isCaptured()) point(event);
    if (!isCaptured() && !(event.buttons & RIGHT_BUTTON_BIT)) return;
    state.mouseX += event.movementX;
    state.mouseY += event.movementY;
  }

  /** A finger works the tool in hand, and never captures the mouse. */
  function onTouch(event: PointerEvent): void {
    if (event.pointerType !== 'touch') return;
    point(event);
    if (event.type === 'pointermove') return;
    state.isToolHeld = event.type === 'pointerdown' && state.isPointing;
    state.wasToolPressed ||= state.isToolHeld;
    // Or mouse events would follow.
    event.preventDefault();
  }

  function noteDevice({ pointerType }: PointerEvent): void {
    state.latest = pointerType === 'touch' ? 'touch' : 'keyboard';
  }

  function onWheel(event: WheelEvent): void {
    // A host page still scrolls past a game that has no use for the wheel, and Ctrl still zooms.
    if (!state.isPointing || event.ctrlKey) return;
    event.preventDefault();
    const isInPixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL;
    state.wheel -= isInPixels ? clamp(event.deltaY / NOTCH, -1, 1) : Math.sign(event.deltaY);
  }

  /** Call each frame: it frees the mouse once a tool wants it. */
  function matchMode(): void {
    if (state.isPointing && isCaptured()) page.exitPointerLock();
    const cursor = state.isPointing ? 'crosshair' : '';
    if (canvas.style.cursor !== cursor) canvas.style.cursor = cursor;
  }

  root.addEventListener('keydown', onKeyDown, options);
  root.addEventListener('focusout', (event) => event.relatedTarget === canvas || release(), options);
  root.addEventListener('pointerdown', noteDevice, { signal, capture: true });
  for (const type of ['pointerdown', 'pointermove', 'pointerup', 'pointercancel'] as const) {
    canvas.addEventListener(type, onTouch, options);
  }
  canvas.addEventListener('mousedown', onMouseDown, options);
  canvas.addEventListener('mousemove', onMouseMove, options);
  canvas.addEventListener('mouseleave', () => (state.pointer = undefined), options);
  canvas.addEventListener('wheel', onWheel, { signal, passive: false });
  canvas.addEventListener('contextmenu', (event) => event.preventDefault(), options);
  page.addEventListener('keyup', (event) => state.held.delete(event.code), options);
  page.addEventListener('mouseup', onMouseUp, options);
  page.addEventListener('visibilitychange', release, options);
  page.addEventListener('pointerlockchange', () => isCaptured() || release(), options);
  page.defaultView?.addEventListener('blur', release, options);
  return { matchMode };
}

/** What the player last touched. */
export const deviceInUse = (world: World): DeviceState['latest'] => resource(world, Devices).latest;
