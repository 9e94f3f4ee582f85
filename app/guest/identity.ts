// Who this browser is to a host. Nothing else of a guest's is stored, so their own worlds are never touched.
import { checkToken, newToken } from '../../src/net/protocol.js';
import { remembered } from '../page/remembered.js';

export const lastName = remembered('hadal-guest-name');

/** The same name in the same browser is the same player, so two tabs can be two. The key is never shown to others. */
export function keyFor(name: string): string {
  const stored = remembered(`hadal-guest-key ${name.toLowerCase()}`);
  try {
    return checkToken('storage', 'key', stored.get());
  } catch {
    const key = newToken();
    stored.set(key);
    return key;
  }
}

/** In `history.state`, which outlives a reload and belongs to one tab. */
export function nameOfTab(): string | undefined {
  const { guestName } = (history.state ?? {}) as { guestName?: unknown };
  return typeof guestName === 'string' ? guestName : undefined;
}

export const setNameOfTab = (guestName: string | undefined): void => history.replaceState({ guestName }, '');
