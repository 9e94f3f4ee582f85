// A gamepad works any dialog through the controls that the keyboard reaches, in the same order.
import { createMenuReader, type MenuPress } from '../../systems/input/menu-pad.js';

const CONTROLS = ':is(button, input, select, a[href], [tabindex="0"]):not(:disabled)';
/** Pixels for a press. */
const SCROLL_STEP = 60;

export function connectedPads(): (Gamepad | null)[] {
  try {
    return document.hasFocus() ? navigator.getGamepads() : [];
  } catch {
    // Insecure pages lack the function, and a host page's permissions policy can forbid it.
    return [];
  }
}

/** The dialog in `root` that lies over the others. */
export const topMenuIn = (root: HTMLElement): HTMLElement | undefined =>
  root.querySelector<HTMLElement>('dialog[open]') ??
  [...root.querySelectorAll<HTMLElement>(':scope > [role="dialog"]:not([hidden], [inert])')].at(-1);

const wrap = (place: number, count: number) => (place + count) % count;

/** False if the control is neither a slider nor a list. */
function adjust(control: HTMLElement, step: number): boolean {
  if (control instanceof HTMLSelectElement) control.selectedIndex = wrap(control.selectedIndex + step, control.length);
  else if (control instanceof HTMLInputElement && control.type === 'range') control.stepUp(step);
  else return false;
  for (const type of ['input', 'change']) control.dispatchEvent(new Event(type, { bubbles: true }));
  return true;
}

/** False if the control is no page of text, or is at its end. */
function scroll(control: HTMLElement, step: number): boolean {
  if (control.role !== 'group') return false;
  const before = control.scrollTop;
  control.scrollTop += step * SCROLL_STEP;
  return control.scrollTop !== before;
}

function applyPress(menu: HTMLElement, press: MenuPress): void {
  // A dialog that is not a `dialog` element closes itself on `cancel`.
  if (press === 'B')
    return void (menu instanceof HTMLDialogElement ? menu.close() : menu.dispatchEvent(new Event('cancel')));
  const controls = [...menu.querySelectorAll<HTMLElement>(CONTROLS)].filter((each) => each.getClientRects().length > 0);
  const place = controls.findIndex((each) => each.matches(':focus'));
  if (place < 0) return controls[0]?.focus();
  const control = controls[place];
  if (press === 'A') return void (control instanceof HTMLSelectElement ? adjust(control, 1) : control.click());
  const step = press === 'Up' || press === 'Left' ? -1 : 1;
  const isUsed = press === 'Up' || press === 'Down' ? scroll(control, step) : adjust(control, step);
  if (!isUsed) controls[wrap(place + step, controls.length)].focus();
}

/** Gives a function to call once a frame with the open menu, if there is one. */
export function createMenuNavigator() {
  let open: { menu: HTMLElement; read: ReturnType<typeof createMenuReader> } | undefined;

  return function navigate(menu: HTMLElement | undefined, seconds: number): void {
    if (menu !== open?.menu) open = menu && { menu, read: createMenuReader() };
    if (!open) return;
    const pads = connectedPads();
    // After a click, browsers draw no ring around a control that a script focuses.
    open.menu.classList.toggle('hadal-padded', pads.some(Boolean));
    const [press] = open.read(pads, seconds);
    if (press) applyPress(open.menu, press);
  };
}
