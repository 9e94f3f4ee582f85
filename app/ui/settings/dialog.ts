import { resource, type World } from '../../../src/ecs/index.js';
import { CAMERAS, prefer, preferencesOf, SENSITIVITY } from '../../../systems/input/preferences.js';
import { button, element } from '../../../systems/render/element.js';
import { ChosenQuality } from '../quality/control.js';
import { QUALITIES } from '../quality/levels.js';
import { createKeyList } from './key-list.js';

const styles = /* css */ `
.hadal-dialog {
  box-sizing: border-box; width: 680px; max-width: calc(100% - 16px); max-height: calc(100% - 16px); padding: 16px 20px;
  border: 1px solid rgb(255 255 255 / 14%); border-radius: 14px; background: #071f3d; color: inherit;
  color-scheme: dark; accent-color: #ffbe1a; font-size: 14px; scroll-padding-top: 64px;
}
.hadal-dialog h2 { margin: 0; font-size: 20px; }
.hadal-dialog h3 { margin: 14px 0 4px; color: #a9d6ea; font-size: 14px; }
.hadal-dialog-row { display: flex; gap: 10px; align-items: center; justify-content: space-between; min-height: 38px; }
.hadal-dialog-row h3 { margin: 0; }
.hadal-dialog-reading { flex: 1; color: #a9d6ea; text-align: right; }
.hadal-dialog input[type='checkbox'] { width: 24px; height: 24px; margin: 0; }
.hadal-dialog :is(input[type='range'], select) { box-sizing: border-box; width: 136px; height: 32px; margin: 0; }
.hadal-dialog select {
  padding: 0 8px; border: 1px solid rgb(255 255 255 / 18%); border-radius: 7px; background: #04152b; color: inherit;
  font: inherit; text-transform: capitalize;
}
.hadal-dialog-columns, .hadal-key-list {
  display: grid; grid-template-columns: repeat(auto-fit, minmax(min(270px, 100%), 1fr)); gap: 4px 32px;
}
.hadal-dialog-columns { margin-bottom: 12px; }
.hadal-key-list { margin: 0; padding: 0; list-style: none; }
.hadal-key-list li { display: grid; grid-template-columns: 1fr 72px 72px; gap: 4px; align-items: center; }
.hadal-key-list .hadal-plain { padding: 0 2px; font-size: 13px; overflow-wrap: anywhere; }
.hadal-key-list [aria-pressed='true'] { background: #ffbe1a; color: #1d1500; }
.hadal-key-status { position: sticky; top: -16px; margin: 0; padding: 6px 0; background: #071f3d; color: #ffd970; }
`;

const row = (label: string, ...controls: Node[]) => element('label', 'dialog-row', label, ...controls);
const section = (title: string, ...rows: Node[]) => element('div', '', element('h3', '', title), ...rows);

function choice<Name extends string>(label: string, names: readonly Name[], now: Name, set: (name: Name) => void) {
  const select = element('select', '', ...names.map((name) => new Option(name, name, false, name === now)));
  select.ariaLabel = label;
  select.addEventListener('change', () => set(names[select.selectedIndex]));
  return row(label, select);
}

function checkbox(world: World, label: string, field: 'invertPitch' | 'invertTurn' | 'muted') {
  const input = Object.assign(element('input', ''), { type: 'checkbox', checked: preferencesOf(world)[field] });
  input.addEventListener('change', () => prefer(world, { [field]: input.checked }));
  return row(label, input);
}

function slider(world: World, label: string, field: 'volume' | 'sensitivity', range: { min: number; max: number }) {
  const input = Object.assign(element('input', ''), { type: 'range', ...range, step: 0.05, ariaLabel: label });
  const reading = Object.assign(element('span', 'dialog-reading'), { ariaHidden: 'true' });
  const show = () => (reading.textContent = input.ariaValueText = `${Math.round(input.valueAsNumber * 100)}%`);
  input.valueAsNumber = preferencesOf(world)[field];
  input.addEventListener('input', () => prefer(world, { [field]: input.valueAsNumber }));
  input.addEventListener('input', show);
  show();
  return row(label, reading, input);
}

/** Opens the settings over the game, unless they are open. Changes hold at once. */
export function showSettings(world: World, root: HTMLElement, onClose: () => void): void {
  if (root.querySelector('.hadal-dialog')) return;
  const quality = resource(world, ChosenQuality);
  const sections = [
    section(
      'Picture',
      choice('Camera', CAMERAS, preferencesOf(world).camera, (camera) => prefer(world, { camera })),
      choice('Graphics quality', QUALITIES, quality.quality, (name) => (quality.quality = name)),
    ),
    section('Sound', slider(world, 'Volume', 'volume', { min: 0, max: 1 }), checkbox(world, 'Mute', 'muted')),
    section(
      'Mouse and sticks',
      slider(world, 'Sensitivity', 'sensitivity', SENSITIVITY),
      checkbox(world, 'Invert up and down', 'invertPitch'),
      checkbox(world, 'Invert left and right', 'invertTurn'),
    ),
  ];
  const done = button('go', 'Done', () => dialog.close());
  const dialog = element(
    'dialog',
    'dialog',
    element('style', '', styles),
    element('div', 'dialog-row', element('h2', '', 'Settings'), done),
    element('div', 'dialog-columns', ...sections),
    createKeyList(world),
  );
  dialog.ariaLabel = 'Settings';
  // Neither the game nor the page may act on keys pressed here.
  dialog.addEventListener('keydown', (event) => event.stopPropagation());
  dialog.addEventListener('close', () => {
    dialog.remove();
    onClose();
    if (!root.contains(document.activeElement)) root.focus({ preventScroll: true });
  });
  root.append(dialog);
  dialog.showModal();
}
