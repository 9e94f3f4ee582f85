import { element } from '../../systems/render/element.js';
import { createProgress } from './progress.js';
import { styles } from './styles.js';

/** Builds the canvas and all that lies over it, inside `parent`. Removing `root` removes everything. */
export function createInterface(parent: HTMLElement) {
  const canvas = element('canvas', 'canvas');
  const docks = { top: element('div', 'top'), left: element('div', 'left'), right: element('div', 'right') };
  const progress = createProgress();
  const message = element('div', 'message');
  message.role = 'alert';
  message.hidden = true;

  const panels = [...Object.values(docks), progress.node, message];
  const root = element('div', 'game', element('style', '', styles), canvas, ...panels);
  root.tabIndex = 0;
  root.role = 'application';
  root.ariaLabel = 'Hadal';
  parent.append(root);

  /** Covers the game with `text`, or uncovers it. */
  function showMessage(text: string | undefined): void {
    message.textContent = text ?? '';
    message.hidden = text === undefined;
  }

  return { root, canvas, docks, progress, showMessage };
}

export type Interface = ReturnType<typeof createInterface>;
