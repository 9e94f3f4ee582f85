import { button as plainButton, element } from '../../../systems/render/element.js';

export const button = (label: string, onClick: () => void, look = ''): HTMLButtonElement =>
  plainButton(look, label, onClick);

export const submitButton = (label: string): HTMLButtonElement => element('button', 'primary', label);

export const input = (properties: Partial<HTMLInputElement>): HTMLInputElement =>
  Object.assign(element('input', ''), { autocomplete: 'off', spellcheck: false }, properties);

export const field = (label: string, control: HTMLElement): HTMLElement =>
  element('label', 'field', element('span', '', label), control);

export function form(onSubmit: () => void, ...children: Node[]): HTMLFormElement {
  const made = element('form', 'row', ...children);
  made.onsubmit = (event) => {
    event.preventDefault();
    onSubmit();
  };
  return made;
}
