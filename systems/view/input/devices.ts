import type { Binding } from './bindings.js';

/** What the keyboard and mouse have done. Listeners write it; `readInput` consumes it. */
export interface DeviceState {
  held: Set<string>;
  /** Codes pressed since the last frame, in order. */
  presses: string[];
  /** Pixels of mouse travel, right and down, that the submarine has yet to turn through. */
  mouseX: number;
  mouseY: number;
}

const isFormField = (target: EventTarget | null) =>
  target instanceof HTMLElement && (target.isContentEditable || target.matches('input, textarea, select, button'));

/**
 * Listens for keys while focus is inside `root`, so the rest of a host page keeps its own.
 * A click on `canvas` captures the mouse. Aborting `signal` removes every listener.
 */
export function listenToDevices(
  state: DeviceState,
  bindings: readonly Binding[],
  { root, canvas, signal }: { root: HTMLElement; canvas: HTMLElement; signal: AbortSignal },
): void {
  const page = root.ownerDocument;
  const options = { signal };
  const isCaptured = () => (canvas.getRootNode() as Document | ShadowRoot).pointerLockElement === canvas;

  function press(code: string): void {
    if (!state.held.has(code)) state.presses.push(code);
    state.held.add(code);
  }

  function releaseAll(): void {
    state.held.clear();
    state.presses.length = state.mouseX = state.mouseY = 0;
  }

  function onKeyDown(event: KeyboardEvent): void {
    // macOS sends no key-up for keys let go while Command is down.
    if (event.metaKey) releaseAll();
    if (event.ctrlKey || event.metaKey || event.altKey || isFormField(event.target)) return;
    if (!bindings.some(({ codes }) => codes.includes(event.code))) return;
    event.preventDefault();
    press(event.code);
  }

  async function capture(): Promise<void> {
    try {
      await canvas.requestPointerLock();
    } catch {
      // Browsers refuse just after Escape, and in sandboxed frames. The keyboard still steers.
    }
  }

  function onMouseDown(event: MouseEvent): void {
    if (isCaptured()) press(`Mouse${event.button}`);
    else if (event.button === 0) void capture();
  }

  function onMouseMove(event: MouseEvent): void {
    if (!isCaptured()) return;
    state.mouseX += event.movementX;
    state.mouseY += event.movementY;
  }

  root.addEventListener('keydown', onKeyDown, options);
  root.addEventListener('focusout', (event) => event.relatedTarget === canvas || releaseAll(), options);
  canvas.addEventListener('mousedown', onMouseDown, options);
  canvas.addEventListener('mousemove', onMouseMove, options);
  canvas.addEventListener('contextmenu', (event) => event.preventDefault(), options);
  page.addEventListener('keyup', (event) => state.held.delete(event.code), options);
  page.addEventListener('mouseup', (event) => state.held.delete(`Mouse${event.button}`), options);
  page.addEventListener('visibilitychange', releaseAll, options);
  page.addEventListener('pointerlockchange', () => isCaptured() || releaseAll(), options);
  page.defaultView?.addEventListener('blur', releaseAll, options);
}
