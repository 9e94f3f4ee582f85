import { resource, type World } from '../../../src/ecs/index.js';
import type { Binding } from '../../../systems/input/bindings.js';
import { Views } from '../../../systems/input/gather-views.js';
import { keyName } from '../../../systems/input/key-names.js';
import { isBindable, isPlainKey, KEY_SLOTS, rebind } from '../../../systems/input/keymap.js';
import { PlayerPreferences, prefer, preferencesOf } from '../../../systems/input/preferences.js';
import { button, element } from '../../../systems/render/element.js';

const HINT = 'Choose a slot, then press a key. Delete empties it, and Esc cancels.';

/** Actions that share a label and have no name are told apart by their usual key. */
function actionName({ name, label, codes }: Binding, all: readonly Binding[]): string {
  const isShared = all.filter((each) => each.label === label).length > 1;
  return name ?? (isShared && codes.length > 0 ? `${label} (${keyName(codes[0])})` : label);
}

/** Every action of every plugin, with a button for each of its keys. */
export function createKeyList(world: World): HTMLElement {
  const { defaultKeys = [] } = resource(world, PlayerPreferences);
  const names = defaultKeys.map((binding) => actionName(binding, defaultKeys));
  const keysOf = (place: number) => resource(world, Views).keys[place].codes.filter(isPlainKey).map(keyName);
  const status = Object.assign(element('p', 'key-status'), { role: 'status' });
  let waiting: { place: number; slot: number } | undefined;

  const slots = names.map((_, place) =>
    Array.from({ length: KEY_SLOTS }, (_, slot) => {
      const node = button('plain', '', () => {
        // Safari gives a clicked button no focus.
        node.focus();
        show(`Press a key for ${names[place]}.`, { place, slot });
      });
      node.addEventListener('blur', () => waiting && show(HINT));
      return node;
    }),
  );

  function show(message: string, nowWaiting?: typeof waiting): void {
    waiting = nowWaiting;
    status.textContent = message;
    slots.forEach((buttons, place) =>
      buttons.forEach((node, slot) => {
        const key: string | undefined = keysOf(place)[slot];
        const isWaiting = waiting?.place === place && waiting.slot === slot;
        node.textContent = isWaiting ? 'Press…' : (key ?? '–');
        node.ariaLabel = `${names[place]}, key ${slot + 1}: ${key ?? 'none'}`;
        node.ariaPressed = String(isWaiting);
      }),
    );
  }

  function assign(place: number, slot: number, code?: string): void {
    const { keymap, displaced } = rebind(defaultKeys, preferencesOf(world).keys, place, slot, code);
    prefer(world, { keys: keymap });
    const describe = (each: number) => `${names[each]} now has ${keysOf(each).join(' and ') || 'no key'}.`;
    show(displaced === undefined ? describe(place) : `${describe(place)} ${describe(displaced)}`);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const { code } = event;
    if (!waiting || code === 'Tab') return;
    event.preventDefault();
    if (event.repeat) return;
    if (code === 'Escape') show(HINT);
    else if (code === 'Delete' || code === 'Backspace') assign(waiting.place, waiting.slot);
    else if (isBindable(code)) assign(waiting.place, waiting.slot, code);
    else show('The browser needs that key. Press another.', waiting);
  }

  const reset = button('plain', 'Reset keys', () => {
    prefer(world, { keys: {} });
    show('Every action has its usual keys again.');
  });
  const rows = names.map((name, place) => element('li', '', element('span', '', name), ...slots[place]));
  const heading = element('div', 'dialog-row', element('h3', '', 'Keys'), reset);
  const node = element('div', '', heading, status, element('ul', 'key-list', ...rows));
  node.addEventListener('keydown', onKeyDown);
  show(HINT);
  return node;
}
