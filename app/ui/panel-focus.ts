import type { Binding } from '../../systems/input/bindings.js';
import { controlsIn } from '../../systems/ui/pad-focus.js';

export const PANELS_LABEL = 'Use the panels';

/** Lets a gamepad into the panels, where it works as in a menu until B. It takes the first spare button. */
export function panelFocusKey(root: HTMLElement, taken: readonly Binding[]): Binding {
  const pad = (['R3', 'L3', 'B'] as const).find((button) => !taken.some(({ pad }) => pad === button));
  function press(): void {
    const controls = controlsIn(root.querySelector('.hadal-hud')!);
    // A tool is chosen more quickly with its own buttons, so start at what only this can reach.
    (controls.find((each) => each.role !== 'group' && !each.closest('.hadal-tools')) ?? controls[0])?.focus();
  }
  return { codes: [], label: PANELS_LABEL, pad, press };
}
