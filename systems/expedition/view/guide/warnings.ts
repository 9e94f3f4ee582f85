import { Controls, Drill, positionOf, stableId, store, Submarine, type World } from '../../../public.js';
import { hullStateOf, Kit } from '../../components.js';
import { isInDryTunnel } from '../../crawl.js';
import { Creature, type SpeciesName } from '../../creatures/components.js';
import { Den } from '../../creatures/eel.js';
import { Find, Seal } from '../../finds/components.js';
import { nearest } from '../../places.js';
import { keysFor } from '../keys.js';
import { metres } from '../wording.js';
import { phrasesFor, say, type Advice } from './advice.js';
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

/** An immersion that is too little to float at. */
const STRANDED = 0.3;

/** For a pilot who is trying to rise through air. One who is surfacing in a pocket has water under the hull. */
function aground(world: World, player: number): Advice | undefined {
  const [{ lift, throttle }, { immersion }] = [store(world, Controls), store(world, Submarine)];
  if (lift[player] <= 0 || throttle[player] > 0 || immersion[player] > STRANDED || !isInDryTunnel(world, player))
    return undefined;
  const prompt = say`A submarine cannot rise through air. Point the nose along the tunnel and ${phrasesFor(world).ahead}: its tracks will climb.`;
  return { heading: 'In a dry tunnel', prompt };
}

/** The share of the battery at which it is about to end the dive. */
const NEARLY_FLAT = 0.06;

/** What cannot wait. */
export function warningFor(world: World, player: number): Advice | undefined {
  const strain = strainWarning(world);
  if (strain)
    return { prompt: [[strain, ...keysFor(world, 'Rise').map((key) => `(${key})`)].join(' ')], warning: 'danger' };
  const { battery, dockedAt } = store(world, Kit);
  if (battery[player] >= NEARLY_FLAT || dockedAt[player]) return hunted(world, player) ?? aground(world, player);
  const prompt = say`If it runs out, you are towed home and your cargo stays here.`;
  return { heading: 'Battery nearly flat', prompt, warning: 'caution' };
}

/** A mean hardness that only a bite with some crust or fire ice in it has, and the metres within which a seal, or a trove's walls, are to blame. */
const STALL = { hardness: 20, reach: 15, walls: 80 };

/** Why a drill gets nowhere. A seal stalls it even from the side of its bite. */
export function stallOf(world: World, player: number): string | undefined {
  if (!store(world, Controls).drill[player] || store(world, Drill).hardness[player] < STALL.hardness) return undefined;
  const seal = nearest(world, Seal, positionOf(world, player), STALL.reach).at(0);
  if (seal) return `The drill has stalled: it cannot cut ${store(world, Seal).material[seal.entity]}`;
  const isAtCrust = nearest(world, Find, positionOf(world, player), STALL.walls).some(
    ({ entity }) => store(world, Find).landmarks[entity]?.crumbles,
  );
  return isAtCrust ? 'The drill has stalled: it cannot cut crust' : undefined;
}
