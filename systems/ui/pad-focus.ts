// A gamepad works any part of the interface through the controls that the keyboard reaches, in the same order.
import type { MenuPress } from '../input/menu-pad.js';

const CONTROLS = ':is(button, input, select, summary, a[href], [tabindex="0"]):not(:disabled)';
/** Pixels for a press. */
const SCROLL_STEP = 60;

export const controlsIn = (scope: Element): HTMLElement[] =>
  [...scope.querySelectorAll<HTMLElement>(CONTROLS)].filter((each) => each.getClientRects().length > 0);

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

export function applyPress(scope: Element, press: Exclude<MenuPress, 'B'>): void {
  const controls = controlsIn(scope);
  const place = controls.findIndex((each) => each.matches(':focus'));
  if (place < 0) return controls[0]?.focus();
  const control = controls[place];
  if (press === 'A') return void (control instanceof HTMLSelectElement ? adjust(control, 1) : control.click());
  const step = press === 'Up' || press === 'Left' ? -1 : 1;
  const isUsed = press === 'Up' || press === 'Down' ? scroll(control, step) : adjust(control, step);
  if (!isUsed) controls[wrap(place + step, controls.length)].focus();
}
