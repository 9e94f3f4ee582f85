import { button } from '../../public-view.js';

export const focusGame = (node: HTMLElement): void =>
  node.closest<HTMLElement>('.hadal-game')?.focus({ preventScroll: true });

/** It hands the keyboard back to the game first, so that Space drills rather than pressing it again. */
export function actionButton(label: string, act: () => void): HTMLButtonElement {
  const node = button('quest-button', label, () => {
    focusGame(node);
    act();
  });
  return node;
}
