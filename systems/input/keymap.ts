// The player's key bindings, which override the plugins' defaults.
import type { Binding } from './bindings.js';

/** The keys of each action that the player has changed, by `actionId`. */
export type Keymap = Readonly<Record<string, string[]>>;

/** Keys that one action can be given. */
export const KEY_SLOTS = 2;

/** Takes a binding as its plugin wrote it. No two share a first key, so this tells apart those with one label. */
const actionId = ({ name, label, codes }: Binding): string => `${name ?? label}/${codes[0] ?? ''}`;

/** Mouse buttons and chords stay as they are. */
export const isPlainKey = (code: string): boolean => !code.startsWith('Mouse') && !code.includes('+');

/** Menus need Escape and Tab, and the browser and the system need the rest. */
export const isBindable = (code: string): boolean =>
  /^[A-Z]\w+$/.test(code) && isPlainKey(code) && !/^(Escape|Tab|Control|Alt|Meta|OS|Pad|Touch|Unidentified)/.test(code);

/** Copies of `defaults` with the keymap's keys. No key serves two actions: the player's choice beats a default. */
export function withKeymap(defaults: readonly Binding[], keymap: Keymap): Binding[] {
  const taken = new Set<string>();
  const claim = (code: string) => isBindable(code) && !taken.has(code) && taken.add(code);
  const chosen = defaults.map((binding) => keymap[actionId(binding)]?.filter(claim));
  return defaults.map((binding, place) => {
    const own = chosen[place];
    const kept = binding.codes.filter((code) => (own ? !isPlainKey(code) : !taken.has(code)));
    return { ...binding, codes: [...(own ?? []), ...kept] };
  });
}

/**
 * Puts `code` in a slot of the action at `place`, or empties the slot. An action that had the key gets the slot's old
 * key in exchange, and is named by its place in `displaced`.
 */
export function rebind(defaults: readonly Binding[], keymap: Keymap, place: number, slot: number, code?: string) {
  const keys = withKeymap(defaults, keymap).map(({ codes }) => codes.filter(isPlainKey));
  const holder = code === undefined ? -1 : keys.findIndex((codes) => codes.includes(code));
  const edited: (string | undefined)[][] = keys.map((codes) => [...codes]);
  if (holder >= 0) edited[holder][keys[holder].indexOf(code!)] = keys[place][slot];
  edited[place][slot] = code;

  const changed = { ...keymap };
  for (const each of holder < 0 ? [place] : [place, holder]) {
    changed[actionId(defaults[each])] = edited[each].filter((key) => key !== undefined);
  }
  return { keymap: changed, displaced: holder < 0 || holder === place ? undefined : holder };
}
