import type { GameOptions } from '../game/index.js';
import { isQuality, type Quality } from '../game/quality/levels.js';

const KEY = 'hadal-quality';

/** Kept here too, for the next world, in case the browser refuses storage. */
let chosen: Quality | undefined;

function recall(): Quality | undefined {
  try {
    const stored = localStorage.getItem(KEY);
    return isQuality(stored) ? stored : undefined;
  } catch {
    return undefined;
  }
}

function remember(quality: Quality): void {
  chosen = quality;
  // Left in the address, it would undo this choice at the next reload.
  const address = new URL(location.href);
  address.searchParams.delete('quality');
  history.replaceState(history.state, '', address);
  try {
    localStorage.setItem(KEY, quality);
  } catch {
    // The choice then lasts as long as the page.
  }
}

/** The address's `?quality=`, which `startGame` checks, or else the player's last choice. */
export function qualityOptions(): Pick<GameOptions, 'quality' | 'onQualityChange'> {
  const asked = new URLSearchParams(location.search).get('quality') as Quality | null;
  return { quality: asked || (chosen ?? recall()), onQualityChange: remember };
}
