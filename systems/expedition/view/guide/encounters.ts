// What a pilot passes on the way to a goal.
import { positionOf, stableId, store, type World } from '../../../public.js';
import { Kit } from '../../components.js';
import { Creature, SPECIES, type SpeciesName } from '../../creatures/components.js';
import { roomIn } from '../../mining/cargo.js';
import { knownLodes } from '../../mining/lodes.js';
import { isNoted } from '../../notes.js';
import { isInSight, nearest } from '../../places.js';
import { Sight, SIGHTS } from '../../sights.js';
import { capitalised, SIGHT_KINDS } from '../wording.js';
import { say, type Phrases, type Prompt, type Target } from './advice.js';

export interface Encounter {
  /** The guide speaks of each topic for a while, and then lets it be. */
  readonly topic: string;
  readonly heading: string;
  readonly prompt: Prompt;
  readonly aside: Target;
}

/** Metres within which each is noticed. */
const NOTICED: Record<SpeciesName | 'sight' | 'lode', number> = {
  ...{ nautilus: 42, ray: 36, eel: 30, leviathan: 110 },
  ...{ sight: 45, lode: 14 },
};

function promptOn(world: World, player: number, creature: number, phrases: Phrases): Prompt {
  const [name, kit] = [store(world, Creature).species[creature]!, store(world, Kit)];
  if (kit.scanning[player] === stableId(world, creature)) return say`Scanning. Keep it ahead of you.`;
  if (name === 'nautilus' && !kit.isDark[player])
    return say`That shell hides from light and noise. Put your lamps out (${phrases.use('lamps')}), and drift up to it.`;
  if (name === 'nautilus') return say`Drift up to it in the dark, and keep it ahead to scan it.`;
  return [SPECIES[name].hint];
}

/** A species that is not in the logbook yet. */
export function creatureNear(world: World, player: number, phrases: Phrases): Encounter | undefined {
  const [here, { species }] = [positionOf(world, player), store(world, Creature)];
  const seen = nearest(world, Creature, here, NOTICED.leviathan).find(
    ({ entity, position, range }) =>
      range < NOTICED[species[entity]!] && !isNoted(world, species[entity]!) && isInSight(world, here, position),
  );
  if (!seen) return undefined;
  const { entity, position } = seen;
  const prompt = promptOn(world, player, entity, phrases);
  const topic = `${species[entity]} ${store(world, Kit).isDark[player]}`;
  return {
    topic,
    heading: 'Unknown life: face it to scan it',
    prompt,
    aside: { position, follows: stableId(world, entity), label: 'Unknown life' },
  };
}

export function sightNear(world: World, player: number): Encounter | undefined {
  const { name } = store(world, Sight);
  const seen = nearest(world, Sight, positionOf(world, player), NOTICED.sight).find(
    ({ entity }) => !isNoted(world, name[entity]!),
  );
  if (!seen) return undefined;
  const { label, lure } = SIGHT_KINDS[SIGHTS[name[seen.entity]!].kind];
  return {
    topic: name[seen.entity]!,
    heading: 'Worth a detour',
    prompt: [lure],
    aside: { position: seen.position, label },
  };
}

export function lodeNear(world: World, player: number): Encounter | undefined {
  const lode = knownLodes(world, positionOf(world, player), NOTICED.lode).at(0);
  if (!lode || roomIn(world, player) < 1) return undefined;
  const { entity, ore, position } = lode;
  return {
    topic: `lode ${stableId(world, entity)}`,
    heading: 'Ore',
    prompt: say`A vein of ${ore} is close by. Drill along it, if you want ore for the workshop.`,
    aside: { position, label: capitalised(ore) },
  };
}
