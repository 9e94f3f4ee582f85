import { element } from '../../../../systems/render/element.js';
import { button } from '../../controls.js';

export function fileButton(label: string, accept: string, onFile: (file: File) => void): HTMLElement {
  const input = Object.assign(element('input', ''), { type: 'file', accept, hidden: true, ariaLabel: label });
  input.onchange = () => {
    const file = input.files?.[0];
    input.value = '';
    if (file) onFile(file);
  };
  return element(
    'span',
    '',
    button(label, () => input.click()),
    input,
  );
}

export function numberField(label: string, value: number) {
  const input = Object.assign(element('input', ''), { type: 'number', value: String(value) });
  input.style.width = '5em';
  return Object.assign(element('label', 'toggle', label, input), { read: () => input.valueAsNumber });
}
