import { useState } from 'preact/hooks';
import { resource } from '../../../src/ecs/index.js';
import type { Binding } from '../../../systems/input/bindings.js';
import { Views } from '../../../systems/input/gather-views.js';
import { keyName } from '../../../systems/input/key-names.js';
import { isBindable, isPlainKey, KEY_SLOTS, rebind } from '../../../systems/input/keymap.js';
import { PlayerPreferences, prefer, preferencesOf } from '../../../systems/input/preferences.js';
import { Button } from '../../../systems/ui/controls.js';
import { useGame } from '../../../systems/ui/game.js';

const HINT = 'Choose a slot, then press a key. Delete empties it, and Esc cancels.';

/** Actions that share a label and have no name are told apart by their usual key. */
function actionName({ name, label, codes }: Binding, all: readonly Binding[]): string {
  const isShared = all.filter((each) => each.label === label).length > 1;
  return name ?? (isShared && codes.length > 0 ? `${label} (${keyName(codes[0])})` : label);
}

interface State {
  message: string;
  waiting?: { place: number; slot: number };
}

/** Every action of every plugin, with a button for each of its keys. */
export function KeyList() {
  const { world } = useGame();
  const [{ message, waiting }, show] = useState<State>({ message: HINT });
  const { defaultKeys = [] } = resource(world, PlayerPreferences);
  const names = defaultKeys.map((binding) => actionName(binding, defaultKeys));
  const keysOf = (place: number) => resource(world, Views).keys[place].codes.filter(isPlainKey).map(keyName);

  function assign(place: number, slot: number, code?: string): void {
    const { keymap, displaced } = rebind(defaultKeys, preferencesOf(world).keys, place, slot, code);
    prefer(world, { keys: keymap });
    const describe = (each: number) => `${names[each]} now has ${keysOf(each).join(' and ') || 'no key'}.`;
    show({ message: displaced === undefined ? describe(place) : `${describe(place)} ${describe(displaced)}` });
  }

  function takeKey(event: KeyboardEvent): void {
    const { code } = event;
    if (!waiting || code === 'Tab') return;
    event.preventDefault();
    if (event.repeat) return;
    if (code === 'Escape') show({ message: HINT });
    else if (code === 'Delete' || code === 'Backspace') assign(waiting.place, waiting.slot);
    else if (isBindable(code)) assign(waiting.place, waiting.slot, code);
    else show({ message: 'The browser needs that key. Press another.', waiting });
  }

  function reset(): void {
    prefer(world, { keys: {} });
    show({ message: 'Every action has its usual keys again.' });
  }

  function slotButton(place: number, slot: number) {
    const key: string | undefined = keysOf(place)[slot];
    const isWaiting = waiting?.place === place && waiting.slot === slot;
    return (
      <Button
        label={`${names[place]}, key ${slot + 1}: ${key ?? 'none'}`}
        isPressed={isWaiting}
        onPress={() => show({ message: `Press a key for ${names[place]}.`, waiting: { place, slot } })}
      >
        {isWaiting ? 'Press…' : (key ?? '–')}
      </Button>
    );
  }

  return (
    // Safari gives a clicked button no focus, so this takes it.
    <div tabIndex={-1} onKeyDown={takeKey} onFocusOut={() => waiting && show({ message: HINT })}>
      <div class="hadal-row hadal-key-heading">
        <h3 class="hadal-grow">Keys</h3>
        <Button onPress={reset}>Reset keys</Button>
      </div>
      <p class="hadal-key-status" role="status">
        {message}
      </p>
      <ul class="hadal-columns hadal-key-list">
        {names.map((name, place) => (
          <li>
            <span>{name}</span>
            {Array.from({ length: KEY_SLOTS }, (_, slot) => slotButton(place, slot))}
          </li>
        ))}
      </ul>
    </div>
  );
}
