import { element } from '../../../systems/render/element.js';
import { MAX_NAME_LENGTH } from '../files.js';
import { button, form, input, submitButton } from './controls.js';

export interface RowActions {
  open: () => void;
  rename: (name: string) => void;
  export: () => void;
  /** Absent for a world that is not stored. */
  delete?: () => void;
}

/** A world in the list. Renaming and confirming a deletion take place in the row itself. */
export function worldRow(name: string, detail: string, isOpen: boolean, actions: RowActions): HTMLElement {
  const row = element('li', 'world');
  row.ariaCurrent = String(isOpen);

  function labelled(label: string, onClick: () => void): HTMLButtonElement {
    return Object.assign(button(label, onClick), { ariaLabel: `${label} ${name}` });
  }

  const title = element('div', 'grow', element('bdi', 'name', name), element('div', 'detail', detail));
  const buttons = element('div', 'row', labelled(isOpen ? 'Resume' : 'Open', actions.open));
  buttons.append(labelled('Rename', askForName), labelled('Export', actions.export));
  if (actions.delete) buttons.append(labelled('Delete', askToDelete));
  const summary = element('div', 'row', title, buttons);

  /** Cancelling gives the focus back to the button that asked. */
  function cancelButton(): HTMLButtonElement {
    const asker = document.activeElement as HTMLElement;
    return button('Cancel', () => {
      row.replaceChildren(summary);
      asker.focus();
    });
  }

  function askForName(): void {
    const typed = input({ value: name, maxLength: MAX_NAME_LENGTH, ariaLabel: 'New name', className: 'hadal-grow' });
    row.replaceChildren(form(() => actions.rename(typed.value), typed, submitButton('Save name'), cancelButton()));
    typed.focus();
    typed.select();
  }

  function askToDelete(): void {
    const question = element('span', 'grow', 'Delete “', element('bdi', '', name), '”? This cannot be undone.');
    const cancel = cancelButton();
    row.replaceChildren(element('div', 'row', question, button('Delete for good', actions.delete!, 'danger'), cancel));
    cancel.focus();
  }

  row.append(summary);
  return row;
}
