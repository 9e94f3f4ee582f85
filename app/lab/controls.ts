// The panels' controls. Each is a labelled native element, so the keyboard and screen readers work unaided.
import { element } from '../../systems/render/element.js';

type Child = Node | string;

export const button = (label: string, onclick: () => void, look = ''): HTMLButtonElement =>
  Object.assign(element('button', `button ${look}`, label), { onclick });

export const row = (...children: Child[]): HTMLElement => element('div', 'row', ...children);

export const note = (text: string): HTMLElement => element('p', 'note', text);

/** A line of results, announced when it changes. */
export const readout = (): HTMLElement => Object.assign(element('p', 'readout'), { role: 'status' });

/** Takes no room while it is empty. */
export const errorLine = (): HTMLElement => Object.assign(element('p', 'error'), { role: 'alert' });

export { counted } from './layout.js';

export interface SliderRange {
  min: number;
  max: number;
  step: number;
  value: number;
}

/** `set` moves it without calling `onInput`. */
export function slider(label: string, { min, max, step, value }: SliderRange, onInput: (value: number) => void) {
  const input = Object.assign(element('input', ''), { type: 'range', ariaLabel: label, min, max, step });
  const shown = element('b', '');
  const set = (next: number) => void (input.value = shown.textContent = String(next));
  input.oninput = () => {
    shown.textContent = input.value;
    onInput(input.valueAsNumber);
  };
  set(value);
  return Object.assign(element('label', 'slider', element('span', '', label), shown, input), { set });
}

/** Radio buttons, side by side. The label names their group, so it must be unique in the panel. */
export function choice<Option extends string>(
  label: string,
  options: readonly Option[],
  chosen: Option,
  onChoose: (option: Option) => void,
): HTMLElement {
  const radios = options.map((option) => {
    const settings = { type: 'radio', name: label, checked: option === chosen, onchange: () => onChoose(option) };
    return element('label', '', Object.assign(element('input', ''), settings), option);
  });
  return element('fieldset', 'choice', element('legend', '', label), element('div', '', ...radios));
}

export function toggle(label: string, checked: boolean, onChange: (checked: boolean) => void): HTMLElement {
  const input = Object.assign(element('input', ''), { type: 'checkbox', checked });
  input.onchange = () => onChange(input.checked);
  return element('label', 'toggle', input, label);
}

/** Divides a panel into a stage, for its picture, and a column beside it, for its controls. */
export function layOut(panel: HTMLElement, title: string, introduction: string) {
  const stage = element('div', 'lab-picture');
  const side = element('div', 'lab-side', element('h2', '', title), note(introduction));
  panel.append(stage, side);
  return { stage, side };
}
