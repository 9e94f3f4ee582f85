import { messageOf } from '../../../src/validation/parse.js';

/** Why a world cannot be stored, in words for a player. */
export function describeTrouble(error: unknown): string {
  const name = error instanceof DOMException ? error.name : undefined;
  if (name === 'QuotaExceededError') return "This browser's storage is full, so your world is not being saved.";
  if (name === 'SecurityError') return 'This browser denies Hadal storage, so your world is not being saved.';
  if (name === 'VersionError') return 'A newer version of Hadal keeps the worlds here, so yours is not being saved.';
  return `Your world is not being saved, because storing it failed (${messageOf(error)}).`;
}
