import { element } from '../../../systems/render/element.js';

export function createButton(text: string, act: () => void, label?: string): HTMLButtonElement {
  const button = element('button', '', text);
  button.type = 'button';
  if (label) button.ariaLabel = label;
  // A click leaves the keyboard with the submarine.
  button.addEventListener('mousedown', (event) => event.preventDefault());
  button.addEventListener('click', act);
  return button;
}

/** A button that stays down. */
export function createSwitch(text: string, set: (isOn: boolean) => void): HTMLButtonElement {
  let isOn = false;
  const button = createButton(text, () => {
    isOn = !isOn;
    button.ariaPressed = String(isOn);
    set(isOn);
  });
  button.ariaPressed = 'false';
  return button;
}

/** A choice of one name, or all. Names are only ever added, so a list that is open stays as it is. */
export function createFilter(label: string, allText: string) {
  const node = element('select', '', new Option(allText, ''));
  node.ariaLabel = label;
  const offered = new Set<string>();
  return {
    node,
    offer(names: readonly string[]): void {
      for (const name of names.filter((each) => !offered.has(each)).sort()) {
        offered.add(name);
        node.add(new Option(name, name));
      }
    },
  };
}
