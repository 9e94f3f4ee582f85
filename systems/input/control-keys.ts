/** What buttons, lists and sliders are worked with, and a page of text is scrolled with. */
const WORKING_KEYS = /^(Space|Enter|NumpadEnter|Arrow|Home|End|Page)/;
const NEVER_TYPED = /^(Escape|F\d+)$/;

const PRESSED =
  'button, a[href], summary, select, input:is([type=range], [type=checkbox], [type=radio], [type=color]), [role=group][tabindex]';

/** Whether the focused control needs this key. A field keeps what can be typed, and others only what works them. */
export function isForControl({ target, code }: KeyboardEvent): boolean {
  if (!(target instanceof HTMLElement)) return false;
  if (target.matches(PRESSED)) return WORKING_KEYS.test(code);
  return (target.isContentEditable || target.matches('input, textarea')) && !NEVER_TYPED.test(code);
}
