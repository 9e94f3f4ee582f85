/** What buttons, lists and sliders are worked with, and a page of text is scrolled with. */
const WORKING_KEYS = /^(Space|Enter|NumpadEnter|Arrow|Home|End|Page)/;
const NEVER_TYPED = /^(Escape|F\d+)$/;

/** Controls that one click or drag is done with. */
export const CLICKED =
  'button, summary, input:is([type=range], [type=checkbox], [type=button], [type=submit], [type=reset], [type=file])';
const PRESSED = `${CLICKED}, a[href], select, input:is([type=radio], [type=color]), [role=group][tabindex]`;

/** Whether the focused control needs this key. A field keeps what can be typed, and others only what works them. */
export function isForControl(event: KeyboardEvent): boolean {
  // The target of a key in a custom element's field is the custom element.
  const [[target], { code }] = [event.composedPath(), event];
  if (!(target instanceof HTMLElement)) return false;
  if (target.matches(PRESSED)) return WORKING_KEYS.test(code);
  return (target.isContentEditable || target.matches('input, textarea')) && !NEVER_TYPED.test(code);
}
