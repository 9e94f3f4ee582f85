import { element, setAttribute, setText } from '../../../systems/render/element.js';

export interface Row {
  kind: 'heading' | 'group' | 'field';
  name: string;
  value?: string;
  /** The length of a bar behind the row, 0..1. */
  share?: number;
}

/** One of the inspector's tabs. */
export interface Sheet {
  readonly title: string;
  readonly controls: readonly HTMLElement[];
  read(): Row[];
}

/** Reuses the list's elements, so that scrolling and selected text survive a refresh. */
export function showRows(list: HTMLElement, rows: readonly Row[]): void {
  while (list.childElementCount > rows.length) list.lastElementChild!.remove();
  rows.forEach(({ kind, name, value = '', share = 0 }, index) => {
    const line = (list.children[index] ??
      list.appendChild(element('div', '', element('span', ''), element('span', '')))) as HTMLElement;
    setAttribute(line, 'class', `hadal-inspector-${kind}`);
    line.style.backgroundSize = `${Math.round(share * 100)}% 100%`;
    setText(line.children[0] as HTMLElement, name);
    setText(line.children[1] as HTMLElement, value);
  });
}
