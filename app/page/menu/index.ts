import { element } from '../../../systems/render/element.js';
import { createLoop } from '../../game/loop.js';
import { createMenuNavigator } from '../../ui/gamepad-menus.js';
import type { Screen } from '../screen.js';
import { EVICTION_WARNING, isPersistent } from '../storage/persistence.js';
import type { WorldEntry } from '../storage/revision.js';
import type { Worlds } from '../worlds.js';
import { button, field, input } from './controls.js';
import { exampleList } from './example-list.js';
import { newWorldForm } from './new-world-form.js';
import type { Notices } from './notices.js';
import { worldRow } from './world-row.js';

interface MenuParts {
  worlds: Worlds;
  screen: Screen;
  notices: Notices;
  run: (action: () => Promise<unknown>) => void;
}

const dates = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

/** The world menu and its button. The game is paused while it is open. */
export function createMenu({ worlds, screen, notices, run }: MenuParts) {
  const dialog = Object.assign(element('dialog', 'menu'), { ariaLabel: 'Worlds' });
  const list = element('ul', 'worlds');
  const evictionNote = Object.assign(element('p', 'detail', EVICTION_WARNING), { hidden: true });
  const closeButton = button('Close', () => dialog.close());
  const labLink = Object.assign(element('a', 'lab-link', 'Open the lab'), { href: 'lab.html' });
  // The game's frames, which read the gamepad for its own dialogs, stop while this one is open.
  const navigate = createMenuNavigator();
  const padLoop = createLoop((seconds) => navigate(dialog, seconds));

  /** For an action that returns to the game. If it fails, the menu stays to say why. */
  function runAndClose(action: () => Promise<void>): void {
    run(() => action().then(() => dialog.close()));
  }

  const runAndList = (action: () => Promise<unknown>) => run(() => action().then(fillList));
  const importFile = (file: File) => runAndClose(() => worlds.import(file));

  function rowFor({ id, name }: Pick<WorldEntry, 'id' | 'name'>, entry?: WorldEntry): HTMLElement {
    const detail = entry ? `Seed ${entry.seed} · saved ${dates.format(entry.savedAt)}` : 'Not saved yet';
    return worldRow(name, detail, id === worlds.saver?.id, {
      open: () => runAndClose(() => worlds.open(id)),
      rename: (typed) => runAndList(() => worlds.rename(id, typed)),
      export: () => run(() => worlds.export(id)),
      delete: entry && (() => runAndList(() => worlds.delete(id))),
    });
  }

  async function fillList(): Promise<void> {
    const entries = await worlds.list();
    evictionNote.hidden = entries.length === 0 || (await isPersistent());
    const { saver } = worlds;
    const hadFocus = list.contains(document.activeElement);
    list.replaceChildren(...entries.map((entry) => rowFor(entry, entry)));
    if (saver && !entries.some(({ id }) => id === saver.id)) list.prepend(rowFor(saver));
    if (hadFocus) closeButton.focus();
  }

  function sharing(): HTMLElement {
    const address = input({ readOnly: true });
    const addressField = Object.assign(field('Link', address), { hidden: true });

    // The link is shown first, so that it can be copied by hand where the clipboard is refused.
    async function copyLink(): Promise<void> {
      address.value = worlds.link();
      addressField.hidden = false;
      address.select();
      try {
        await navigator.clipboard.writeText(address.value);
      } catch (cause) {
        throw new Error('The browser did not allow copying. Copy the link from its field.', { cause });
      }
      notices.show('action', 'Link copied. It shares the seed and terrain, not your digging.');
      address.scrollIntoView({ block: 'nearest' });
    }

    const picker = input({ type: 'file', hidden: true });
    picker.onchange = () => {
      const file = picker.files?.[0];
      if (file) importFile(file);
      picker.value = '';
    };
    const buttons = [
      button('Copy link', () => run(async () => worlds.saver && copyLink())),
      button('Export recording', () => run(() => worlds.exportRecording())),
      button('Export surroundings', () => run(() => worlds.exportSurroundings())),
      button('Import a file…', () => picker.click()),
    ];
    const hint = element('span', 'detail', 'or drop a world, a recording or a tile map on the page');
    return element('div', '', element('div', 'row', ...buttons, hint, picker), addressField);
  }

  function open(): void {
    if (dialog.open) return;
    const release = screen.hold();
    document.exitPointerLock();
    dialog.replaceChildren(
      element('header', 'row', element('h1', 'grow', 'Worlds'), labLink, closeButton),
      // Whatever is outside a modal dialog cannot be clicked.
      notices.node,
      list,
      evictionNote,
      element('h2', '', 'New world'),
      newWorldForm((name, origin) => runAndClose(() => worlds.create(name, origin))),
      element('h2', '', 'Examples'),
      exampleList((example) => runAndClose(() => worlds.create('', { example }))),
      element('h2', '', 'Share'),
      sharing(),
    );
    dialog.addEventListener('close', () => afterClosing(release), { once: true });
    dialog.showModal();
    closeButton.focus();
    padLoop.start();
    runAndList(async () => worlds.saver?.save());
  }

  function afterClosing(release: () => void): void {
    // The event comes a little late, and the menu may be open again by then.
    if (!dialog.open) {
      padLoop.stop();
      navigate(undefined, 0);
      notices.hide('action');
      document.body.append(notices.node);
      list.replaceChildren();
      dialog.replaceChildren();
    }
    release();
  }

  addEventListener('keydown', (event) => {
    if (event.key !== 'Escape' || event.repeat || dialog.open) return;
    // Or the same press would close the dialog again.
    event.preventDefault();
    open();
  });

  const opener = Object.assign(button('Worlds', open, 'opener'), { title: 'Worlds (Esc)', ariaHasPopup: 'dialog' });
  return { nodes: [opener, dialog], open, importFile };
}
