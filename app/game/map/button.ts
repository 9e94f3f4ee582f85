import { element } from '../ui/element.js';

/** `label` is its tooltip, and its name for a screen reader. */
export function button(text: string, label: string, press: () => void): HTMLButtonElement {
  const node = element('button', 'map-button', text);
  node.addEventListener('click', press);
  return Object.assign(node, { type: 'button', title: label, ariaLabel: label });
}
