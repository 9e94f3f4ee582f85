import type { GameOptions, Preferences } from '../game/index.js';

const KEY = 'hadal-preferences';

/** Kept here too, for the next world, in case the browser refuses storage. */
let chosen: Preferences | undefined;

function recall(): unknown {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? '{}');
  } catch {
    return undefined;
  }
}

function remember(preferences: Preferences): void {
  chosen = preferences;
  try {
    localStorage.setItem(KEY, JSON.stringify(preferences));
  } catch {
    // The choices then last as long as the page.
  }
}

/** The player's last settings, which `startGame` mends if they are damaged. */
export function preferenceOptions(): Pick<GameOptions, 'preferences' | 'onPreferencesChange'> {
  return { preferences: chosen ?? recall(), onPreferencesChange: remember };
}
