import {
  materialsOf,
  positionOf,
  seedOf,
  store,
  zoneAt,
  type ReadonlyVec3,
  type World,
  type Zone,
} from '../../public.js';
import { Outpost } from '../base/components.js';
import type { Equipment } from '../base/upgrades.js';
import type { FindKind } from '../finds/plans.js';
import { ORES, type Load, type Ore } from '../mining/components.js';
import type { SightPlan } from '../sights.js';

export const WHERE: Record<FindKind, string> = {
  rock: 'Buried in rock',
  ruin: 'Sealed in a ruin',
  brine: 'Under brine',
  air: 'In an air pocket',
  crust: 'Sealed in crust',
  wreck: 'Shut in a wreck',
  mute: 'In a flooded jar',
  guarded: 'Buried in flint',
  ice: 'Sealed in fire ice',
  aloft: 'On a sea arch',
  blowhole: 'Over a blowhole',
  shaded: 'In a barrow',
  fossil: 'In a skeleton’s jaws',
  scales: 'By a pair of scales',
  keyed: 'On a salt flat',
  locked: 'In a locked safe',
  heavy: 'Too big for a hold',
  unlit: 'In a chest with an eye',
  maze: 'In a maze',
  chute: 'At the foot of a chute',
  coiled: 'Under the eel',
  molten: 'Under lava',
  well: 'Down a well',
  flooded: 'In a flooded room',
  borne: 'On the leviathan',
};

export const SIGHT_KINDS: Record<SightPlan['kind'], { label: string; lure: string; reward: string }> = {
  wreck: {
    label: 'Wreck',
    lure: 'A wreck lies close by, and may still have its cargo.',
    reward: 'It had a crate of ore',
  },
  vent: {
    label: 'Vent',
    lure: 'A vent is close by. Its heat will charge your battery.',
    reward: 'It recharges a battery',
  },
  ruin: {
    label: 'Ruin',
    lure: 'A ruin stands close by. Its builders knew where the ore is.',
    reward: 'The veins around it are on your map',
  },
};

export const ENDING =
  'You have followed the echo from the sunlit reef to the floor of the trench, and the bell is quiet at last. ' +
  'The ocean, and every tunnel you cut in it, is yours to keep.';

/** What is asked before a world becomes a Sandbox, since the game offers no way back. */
export const LEAVING = { question: 'End this Expedition for good?', answer: 'End it' };

// Making a formatter costs far more than using one.
const WHOLE = new Intl.NumberFormat('en', { maximumFractionDigits: 0 });
const LIST = new Intl.ListFormat('en-GB');

export const metres = (value: number): string => `${WHOLE.format(value)} m`;
export const tonnes = (value: number): string => `${WHOLE.format(value)} t`;
export const listOf = (items: readonly string[]): string => LIST.format(items);
export const capitalised = (text: string): string => text[0].toUpperCase() + text.slice(1);

export function describeLoad(load: Partial<Load>): string {
  const ores = ORES.filter((ore) => (load[ore] ?? 0) >= 0.5);
  if (ORES.every((ore) => ores.includes(ore) && load[ore] === load.copper))
    return `${tonnes(load.copper!)} of every ore`;
  return listOf(ores.map((ore) => `${tonnes(load[ore]!)} of ${ore}`)) || 'a little ore';
}

/** As it looks in the rock. */
export const colourOf = (world: World, ore: Ore): string => materialsOf(world).find(({ name }) => name === ore)!.colour;

const GAINS: Record<keyof Equipment, (value: number) => string> = {
  hull: (depth) => `Hull rated to ${metres(depth)}`,
  drill: (radius) => `Drill cuts ${(2 * radius).toFixed(1)} m wide`,
  sonar: (range) => `Sonar reaches ${metres(range)}`,
  lamps: (factor) => `Lamps ${factor} times as bright`,
  hold: (weight) => `Hold takes ${tonnes(weight)}`,
  battery: (seconds) => `Battery lasts ${Math.round(seconds / 6) / 10} min`,
  air: (volume) => `Holds ${volume} m³ of air`,
  charges: (count) => `${count} charges a dive`,
  line: (length) => `Line reaches ${metres(length)}`,
  pump: (rate) => `Pumps ${rate} m³ a second`,
};

export const describeGains = (gives: Partial<Equipment>): string =>
  (Object.entries(gives) as [keyof Equipment, number][]).map(([part, value]) => GAINS[part](value)).join(' · ');

const ZONES: Record<Zone, string> = {
  reef: 'Reef',
  kelpForest: 'Kelp forest',
  caves: 'Caves',
  brineBasin: 'Brine basin',
  trench: 'Trench',
};

/** Such as "Trench, 440 m". */
export function nameOfOutpost(world: World, outpost: number): string {
  if (store(world, Outpost).isMoonPool[outpost]) return 'Moon pool';
  const position = positionOf(world, outpost);
  return `${ZONES[zoneAt(seedOf(world), position)]}, ${metres(Math.max(0, -position[1]))}`;
}

const COMPASS = ['north', 'north-east', 'east', 'south-east', 'south', 'south-west', 'west', 'north-west'];

/** Such as "north-east and deeper". */
export function describeBearing([x, y, z]: ReadonlyVec3): string {
  if (Math.abs(y) > 2 * Math.hypot(x, z)) return y < 0 ? 'below you' : 'above you';
  const point = COMPASS.at(Math.round(Math.atan2(x, -z) / (Math.PI / 4)))!;
  return `to the ${point}${y < -15 ? ', deeper' : y > 15 ? ', higher' : ''}`;
}
