import type { ReadonlyVec3 } from '../../public.js';
import type { Equipment } from '../base/upgrades.js';
import type { FindKind } from '../finds/plans.js';

export const WHERE: Partial<Record<FindKind, string>> = {
  rock: 'Buried in rock',
  ruin: 'Sealed in a ruin',
  brine: 'Under brine',
  air: 'In an air pocket',
};

/** By what is around the find now, which the player may have changed. */
export const ADVICE: Record<string, string> = {
  rock: 'The find is behind rock. Drill your way to it.',
  brine: 'The find lies under brine. Drill through the bowl, lower than the find, and let the brine drain.',
  air: 'The find hangs in trapped air. Get above its roof and drill down through it, to let the air out.',
  lava: 'Lava covers the find. Wait for that to set, then drill.',
  open: 'The find is free. Come alongside to take it.',
};

export const ENDING =
  'You have followed the echo from the sunlit reef to the floor of the trench, and the sea is quiet at last. ' +
  'The expedition is over; the ocean, and every tunnel you cut in it, is yours to keep.';

/** What is asked before a world becomes a Sandbox, since the game offers no way back. */
export const LEAVING = { question: 'End this Expedition for good?', answer: 'End it' };

export const metres = (value: number): string => `${Math.round(value).toLocaleString('en')} m`;

export function describeReward({ hull, drill, sonar }: Partial<Equipment>): string {
  const parts = [
    hull && `Hull rated to ${metres(hull)}`,
    drill && `Drill cuts ${(2 * drill).toFixed(1)} m wide`,
    sonar && `Sonar reaches ${metres(sonar)}`,
  ];
  return parts.filter(Boolean).join(' · ');
}

const COMPASS = ['north', 'north-east', 'east', 'south-east', 'south', 'south-west', 'west', 'north-west'];

/** Such as "north-east and deeper". */
export function describeBearing([x, y, z]: ReadonlyVec3): string {
  if (Math.abs(y) > 2 * Math.hypot(x, z)) return y < 0 ? 'below you' : 'above you';
  const point = COMPASS.at(Math.round(Math.atan2(x, -z) / (Math.PI / 4)))!;
  return `to the ${point}${y < -15 ? ', deeper' : y > 15 ? ', higher' : ''}`;
}
