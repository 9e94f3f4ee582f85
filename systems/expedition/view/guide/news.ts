// What has just happened, in words. Progress is shared, so much of it is told of other players too.
import { isLocalPlayer } from '../../../public-view.js';
import { entityOf, events, guestNameOf, query, store, type World } from '../../../public.js';
import { Docked, Outpost, OutpostFounded, UpgradeBuilt } from '../../base/components.js';
import { UPGRADE_NAMES, UPGRADES, type UpgradeName } from '../../base/upgrades.js';
import { HullFailed, Noted, type FailureCause } from '../../components.js';
import { SPECIES, type SpeciesName } from '../../creatures/components.js';
import { FindFreed, FindTaken } from '../../finds/components.js';
import { FINDS, type FindKind, type FindName } from '../../finds/plans.js';
import { CRUMB, weightOf } from '../../mining/cargo.js';
import { LodeFound, OreTaken, type Load } from '../../mining/components.js';
import { SIGHTS, type SightName } from '../../sights.js';
import { describeGains, describeLoad, listOf, SIGHT_KINDS } from '../wording.js';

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

function rewardFor(name: FindName, paid: Load): string | undefined {
  if (weightOf(paid) > 0) return `Sent to your stores: ${describeLoad(paid)}`;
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

const FOUNDED: Story = {
  heading: 'Outpost founded',
  text: 'Unload, recharge and build in it. It is yours for good, even if you let its air out.',
  footing: 'A ferry runs between all outposts',
};

/** The first gets a card, and the rest a line. */
const outpostsDug = (world: World): number =>
  query(world, [store(world, Outpost)]).filter((entity) => !store(world, Outpost).isMoonPool[entity]).length;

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
  if (events(world, OutpostFounded).length > 0 && outpostsDug(world) === 1) yield FOUNDED;
  for (const { entity, name, isLast, paid } of events(world, FindTaken)) {
    const { title, text } = FINDS[name];
    if (!isLast) yield credited(world, entity, { heading: title, text, footing: rewardFor(name, paid) });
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
  locked: 'The safe has opened',
  unlit: 'The chest has opened',
  scales: 'The pan has tipped, and the chest is open',
  keyed: 'The last key has turned',
  shaded: 'The chest has opened',
  fossil: 'The jaws have let go',
  flooded: 'The locker has opened',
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
  if (events(world, OutpostFounded).length > 0 && outpostsDug(world) > 1)
    yield { topic: 'outpost', text: FOUNDED.heading };
  for (const { entity, load } of events(world, Docked)) {
    const pilot = otherPilot(world, entity);
    if (weightOf(load) >= 0.5)
      yield {
        topic: pilot ? 'docked' : 'hold',
        text: `${pilot ? `${pilot} unloaded` : 'Unloaded'} ${describeLoad(load)}`,
      };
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
