// A browser may delete a site's storage unless it has agreed to keep it. Safari does so after a week without a visit.
import { remembered } from '../remembered.js';

export const EVICTION_WARNING =
  'This browser may delete your worlds if it runs short of space or you stay away for a week. Export a world to keep it safe.';

/** It comes in the midst of play, so it is short and goes by itself. The list of worlds keeps the whole warning. */
export const EVICTION_NOTICE = { text: 'This browser may delete your worlds.', seconds: 30 };

/** Before this much play there is little to lose, and a newcomer has enough to read. */
const WARN_AFTER_MILLISECONDS = 120_000;

/** A page that is not served securely has no `navigator.storage`. */
const ask = async (question: 'persisted' | 'persist'): Promise<boolean> =>
  (await navigator.storage?.[question]().catch(() => false)) ?? false;

export const isPersistent = (): Promise<boolean> => ask('persisted');

/**
 * Call the result after each save. The first asks for persistent storage, since only then is there something to keep.
 * Unless that is granted, `warn` is called, once in this browser.
 */
export function watchPersistence(warn: () => void): () => Promise<void> {
  const wasWarned = remembered('hadal-eviction-warned');
  let askedAt: number | undefined;
  return async () => {
    if (askedAt === undefined) {
      askedAt = Date.now();
      // Firefox asks the player, who may never answer.
      void ask('persist');
    }
    if (Date.now() - askedAt < WARN_AFTER_MILLISECONDS || wasWarned.get() || (await isPersistent())) return;
    wasWarned.set('yes');
    warn();
  };
}
