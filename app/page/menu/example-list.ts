import { examples } from '../../../examples/index.js';
import { element } from '../../../systems/render/element.js';
import { button } from './controls.js';

/** A button for each example, which starts a new world with it. */
export function exampleList(start: (example: string) => void): HTMLElement {
  const buttons = examples.map(({ name, label, summary }) =>
    Object.assign(
      button(label, () => start(name)),
      { title: summary },
    ),
  );
  return element('div', 'row', ...buttons);
}
