import type { World } from '../../../public.js';
import { collapseSkeletons } from './collapse-skeleton.js';
import { creature } from './creatures.js';
import { kit } from './kit.js';
import { outpost, sight, den } from './places.js';
import { showEvents } from './show-events.js';
import { showLodes } from './show-lodes.js';
import { soundExpedition } from './sound-expedition.js';
import { charge, crate, find, wreck } from './things.js';

export const ACTORS = { find, wreck, creature, den, sight, outpost, crate, charge, kit };

export function showExpedition(world: World): void {
  showLodes(world);
  showEvents(world);
  collapseSkeletons(world);
  soundExpedition(world);
}
