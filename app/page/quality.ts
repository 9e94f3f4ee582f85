import type { GameOptions } from '../game/index.js';
import { isQuality, type Quality } from '../ui/quality/levels.js';
import { dropFromAddress } from './address.js';
import { remembered } from './remembered.js';

const stored = remembered('hadal-quality');

function remember(quality: Quality): void {
  stored.set(quality);
  // Left in the address, it would undo this choice at the next reload.
  dropFromAddress('quality');
}

/** The address's `?quality=`, which `startGame` checks, or else the player's last choice. */
export function qualityOptions(): Pick<GameOptions, 'quality' | 'onQualityChange'> {
  const asked = new URLSearchParams(location.search).get('quality') as Quality | null;
  const last = stored.get();
  return { quality: asked || (isQuality(last) ? last : undefined), onQualityChange: remember };
}
