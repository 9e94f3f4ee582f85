import type { GameOptions } from '../game/index.js';
import { remembered } from './remembered.js';

const stored = remembered('hadal-preferences');

function recall(): unknown {
  try {
    return JSON.parse(stored.get() ?? '{}');
  } catch {
    return undefined;
  }
}

/** The player's last settings, which `startGame` mends if they are damaged. */
export function preferenceOptions(): Pick<GameOptions, 'preferences' | 'onPreferencesChange'> {
  return { preferences: recall(), onPreferencesChange: (chosen) => stored.set(JSON.stringify(chosen)) };
}
