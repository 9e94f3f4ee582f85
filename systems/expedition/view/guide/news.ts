// What has just happened, in words. Progress is shared, so much of it is told of other players too.
import { isLocalPlayer } from '../../../public-view.js';
import { entityOf, events, guestNameOf, type World } from '../../../public.js';
import { Docked, OutpostChanged, UpgradeBuilt } from '../../base/components.js';
import { UPGRADE_NAMES, UPGRADES, type UpgradeName } from '../../base/upgrades.js';
import { HullFailed, Noted, type FailureCause } from '../../components.js';
import { SPECIES, type SpeciesName } from '../../creatures/components.js';
import { FindFreed, FindTaken } from '../../finds/components.js';
import { FINDS, type FindKind, type FindName } from '../../finds/plans.js';
import { CONTRACT_FEE } from '../../finds/take-finds.js';
import { CRUMB, weightOf } from '../../mining/cargo.js';
import { LodeFound, OreTaken } from '../../mining/components.js';
import { SIGHTS, type SightName } from '../../sights.js';
import { describeGains, describeLoad, listOf, SIGHT_KINDS, tonnes } from '../wording.js';

/** It takes the guide's place for a while. */
export interface Story {
  readonly heading: string;
  readonly text: string;
  readonly footing?: string;
  readonly isFailure?: boolean;
}

/** A line under the guide. It replaces the last of its topic. */
export interface Brief {
  readonly topic: string;
  readonly text: string;
  readonly isWarning?: boolean;
}

/** Undefined for the local player. */
function otherPilot(world: World, id: number): string | undefined {
  const entity = entityOf(world, id);
  return isLocalPlayer(world, id) ? undefined : (entity !== undefined && guestNameOf(world, entity)) || 'The host';
}

function rewardFor(name: FindName): string | undefined {
  if (name === 'relic') return `Paid: ${tonnes(CONTRACT_FEE)} of every ore`;
  const unlocked = UPGRADE_NAMES.map((each) => UPGRADES[each]).filter(({ plan }) => plan === name);
  const fitted = unlocked.filter(({ cost }) => Object.keys(cost).length === 0).map(({ gives }) => describeGains(gives));
  const plans = unlocked.filter(({ cost }) => Object.keys(cost).length > 0).map(({ title }) => title.toLowerCase());
  return [...fitted, ...(plans.length > 0 ? [`New plans: ${listOf(plans)}`] : [])].join(' · ');
}

const FAILURES: Record<FailureCause, [heading: string, text: string]> = {
  depth: ['The hull failed', 'That was too deep for it.'],
  lava: ['The hull failed', 'The lava was too much for it.'],
  creature: ['The hull failed', 'It took one blow too many.'],
  battery: ['The battery ran out', 'The mark on its gauge shows when to turn for home.'],
};

const ABOUT_OUTPOSTS: Record<'founded' | 'lost', Story> = {
  founded: {
    heading: 'Outpost founded',
    text: 'Unload, recharge and build in it.',
    footing: 'A ferry runs between all outposts',
  },
  lost: { heading: 'Outpost flooded', text: 'Its air has got out. Patch the roof and fill it, to found it again.' },
};

function noteOn(name: string): Story {
  if (name in SPECIES) {
    const { title, text } = SPECIES[name as SpeciesName];
    return {
      heading: title,
      text,
      footing: name === 'nautilus' ? 'Every wreck, vent and ruin is on your map' : 'Scanned',
    };
  }
  const { title, text, kind } = SIGHTS[name as SightName];
  return { heading: title, text, footing: SIGHT_KINDS[kind].reward };
}

function credited(world: World, entity: number, story: Story): Story {
  const pilot = otherPilot(world, entity);
  return pilot ? { ...story, heading: `${pilot} found: ${story.heading}` } : story;
}

/** This frame's, the most pressing last. The last find has the logbook's ending instead. */
export function* storiesIn(world: World): Iterable<Story> {
  for (const { entity, name } of events(world, Noted)) yield credited(world, entity, noteOn(name));
  for (const { isLost } of events(world, OutpostChanged)) yield ABOUT_OUTPOSTS[isLost ? 'lost' : 'founded'];
  for (const { entity, name, isLast } of events(world, FindTaken)) {
    const { title, text } = FINDS[name];
    if (!isLast) yield credited(world, entity, { heading: title, text, footing: rewardFor(name) });
  }
  for (const { entity, cause } of events(world, HullFailed)) {
    if (!isLocalPlayer(world, entity)) continue;
    const [heading, text] = FAILURES[cause];
    const footing = 'Any cargo waits in a crate. Nothing else is lost';
    yield { heading, text: `${text} You are back in safe water.`, footing, isFailure: true };
  }
}

const FREED: Partial<Record<FindKind, string>> = {
  crust: 'The crust has shattered',
  ice: 'The fire ice is gone',
  wreck: 'The wreck’s hatch has opened',
};

/** This frame's. */
export function* briefsIn(world: World): Iterable<Brief> {
  const ores = events(world, LodeFound).flatMap(({ entity, ore }) => (isLocalPlayer(world, entity) ? ore : []));
  if (ores.length > 0) yield { topic: 'lode', text: `Sonar shows ${listOf([...new Set(ores)])}` };
  for (const { entity, load, spilt, isCrate } of events(world, OreTaken)) {
    if (!isLocalPlayer(world, entity)) continue;
    if (isCrate && weightOf(load) >= 0.5) yield { topic: 'crate', text: `From the crate: ${describeLoad(load)}` };
    if (spilt > CRUMB) {
      const text = isCrate ? 'Hold full: the rest stays in the crate' : 'Hold full: ore is spilling';
      yield { topic: 'hold', text, isWarning: true };
    }
  }
  for (const { entity, load } of events(world, Docked)) {
    const pilot = otherPilot(world, entity);
    if (weightOf(load) >= 0.5)
      yield { topic: 'docked', text: `${pilot ? `${pilot} unloaded` : 'Unloaded'} ${describeLoad(load)}` };
  }
  for (const { entity, name } of events(world, UpgradeBuilt)) {
    const [pilot, { title, gives }] = [otherPilot(world, entity), UPGRADES[name as UpgradeName]];
    yield {
      topic: name,
      text: `${pilot ? `${pilot} built` : 'Built'} the ${title.toLowerCase()} · ${describeGains(gives)}`,
    };
  }
  for (const { kind } of events(world, FindFreed)) yield { topic: 'freed', text: FREED[kind] ?? 'The find is free' };
  for (const { entity, cause } of events(world, HullFailed)) {
    const pilot = otherPilot(world, entity);
    if (pilot) yield { topic: 'failed', text: `${pilot}: ${FAILURES[cause][0].toLowerCase()}`, isWarning: true };
  }
}
