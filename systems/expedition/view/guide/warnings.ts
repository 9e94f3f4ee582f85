import { Controls, Drill, positionOf, stableId, store, type World } from '../../../public.js';
import { hullStateOf, Kit } from '../../components.js';
import { Creature, type SpeciesName } from '../../creatures/components.js';
import { Den } from '../../creatures/eel.js';
import { Seal } from '../../finds/components.js';
import { nearest } from '../../places.js';
import { keysFor } from '../keys.js';
import { metres } from '../wording.js';
import { say, type Advice } from './advice.js';
import { isWalledUp } from './puzzles.js';

export function strainWarning(world: World): string | undefined {
  const { cause, rating } = hullStateOf(world);
  return cause && `Hull straining: ${cause === 'lava' ? 'get out of the lava' : `rise above ${metres(rating)}`}`;
}

const HUNTERS: Partial<Record<SpeciesName, { reach: number; label: string; words: string }>> = {
  eel: { reach: 45, label: 'Eel', words: 'The eel is hunting by ear. Keep the drill quiet, and back away.' },
  leviathan: {
    reach: 220,
    label: 'Leviathan',
    words: 'The leviathan is charging the place where it heard you. Be elsewhere!',
  },
};

function hunted(world: World, player: number): Advice | undefined {
  const { species, mood } = store(world, Creature);
  for (const { entity, position, range } of nearest(world, Creature, positionOf(world, player))) {
    const hunter = HUNTERS[species[entity]!];
    if (!hunter || mood[entity] !== 'hunting' || range > hunter.reach) continue;
    if (nearest(world, Den, position, hunter.reach).some((den) => isWalledUp(world, den))) continue;
    const aside = { position, follows: stableId(world, entity), label: hunter.label };
    return { heading: 'Hunted', prompt: [hunter.words], warning: 'caution', aside };
  }
  return undefined;
}

/** The share of the battery at which it is about to end the dive. */
const NEARLY_FLAT = 0.06;

/** What cannot wait. */
export function warningFor(world: World, player: number): Advice | undefined {
  const strain = strainWarning(world);
  if (strain)
    return { prompt: [[strain, ...keysFor(world, 'Rise').map((key) => `(${key})`)].join(' ')], warning: 'danger' };
  const { battery, dockedAt } = store(world, Kit);
  if (battery[player] >= NEARLY_FLAT || dockedAt[player]) return hunted(world, player);
  const prompt = say`If it runs out, you are towed home and your cargo stays here.`;
  return { heading: 'Battery nearly flat', prompt, warning: 'caution' };
}

/** A mean hardness that only a bite with some crust or fire ice in it has, and the metres within which that must lie. */
const STALL = { hardness: 20, reach: 15 };

/** Why a drill gets nowhere. A seal stalls it even from the side of its bite. */
export function stallOf(world: World, player: number): string | undefined {
  if (!store(world, Controls).drill[player] || store(world, Drill).hardness[player] < STALL.hardness) return undefined;
  const seal = nearest(world, Seal, positionOf(world, player), STALL.reach).at(0);
  return seal && `The drill has stalled: it cannot cut ${store(world, Seal).material[seal.entity]}`;
}
