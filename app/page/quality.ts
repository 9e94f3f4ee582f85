import { COMPUTE_CHOICES } from '../game/compute.js';
import type { GameOptions } from '../game/index.js';
import { isQuality, QUALITIES, type Quality } from '../ui/quality/levels.js';
import { dropFromAddress } from './address.js';
import { choiceOf, readParameter, type OnFault } from './parameters.js';
import { remembered } from './remembered.js';

const stored = remembered('hadal-quality');

function remember(quality: Quality): void {
  stored.set(quality);
  // Left in the address, it would undo this choice at the next reload.
  dropFromAddress('quality');
}

/** How the address asks for games to be run. Without `?quality=`, the player's last choice holds. */
export function qualityOptions(onFault: OnFault): Pick<GameOptions, 'quality' | 'onQualityChange' | 'compute'> {
  const asked = readParameter(location.search, 'quality', choiceOf(QUALITIES), onFault);
  const compute = readParameter(location.search, 'compute', choiceOf(COMPUTE_CHOICES), onFault);
  const last = stored.get();
  return { quality: asked ?? (isQuality(last) ? last : undefined), onQualityChange: remember, compute };
}
