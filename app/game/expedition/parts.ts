import { element } from '../ui/element.js';

export const focusGame = (node: HTMLElement): void =>
  node.closest<HTMLElement>('.hadal-game')?.focus({ preventScroll: true });

/** It hands the keyboard back to the game first, so that Space drills rather than pressing it again. */
export function actionButton(label: string, act: () => void): HTMLButtonElement {
  const button = element('button', 'quest-button', label);
  button.type = 'button';
  button.addEventListener('click', () => {
    focusGame(button);
    act();
  });
  return button;
}

export function setShown(node: HTMLElement, isShown: boolean): void {
  if (node.hidden === isShown) node.hidden = !isShown;
}
