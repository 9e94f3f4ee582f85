// What the workshop builds. Nothing costs more than the largest hold that a player can have built by then.
import { resource, type World } from '../../public.js';
import { FIRST_HULL_RATING } from '../components.js';
import type { FindName } from '../finds/plans.js';
import type { Load } from '../mining/components.js';
import { Workshop } from './components.js';

/** What a submarine can do, given the upgrades that have been built. Gear that it lacks is 0. */
export interface Equipment {
  /** Metres: the depth that the hull bears, the radius of the drill's tunnel, and the reach of a ping. */
  hull: number;
  drill: number;
  sonar: number;
  /** How bright the lamps are, and how far they let a creature be scanned, as a factor. */
  lamps: number;
  /** Tonnes. */
  hold: number;
  /** Seconds at full throttle. */
  battery: number;
  /** Cubic metres in a full air tank, charges carried, metres of tow line, and cubic metres pumped a second. */
  air: number;
  charges: number;
  line: number;
  pump: number;
}

export interface Upgrade {
  readonly title: string;
  readonly text: string;
  /** Tonnes. */
  readonly cost: Partial<Load>;
  /** The find that shows how it is made. */
  readonly plan: FindName;
  readonly gives: Partial<Equipment>;
}

const upgrade = (title: string, text: string, plan: FindName, cost: Partial<Load>, gives: Partial<Equipment>) =>
  ({ title, text, plan, cost, gives }) satisfies Upgrade;

const upgrades = {
  sonar1: upgrade('Bell sonar', 'Hears further.', 'bell', {}, { sonar: 96 }),
  battery1: upgrade('Copper cells', 'Dives last longer.', 'bell', { copper: 20 }, { battery: 300 }),
  hull1: upgrade('Curved hull', 'Opens the kelp forest.', 'float', { copper: 30 }, { hull: 130 }),
  drill1: upgrade(
    'Chisel drill',
    'Cuts wider, and gets through quartz sooner.',
    'chisel',
    { iron: 25 },
    { drill: 3.6 },
  ),
  line: upgrade(
    'Tow line',
    'Drags anything loose: a wreck, an anchor, or fallen rock.',
    'chisel',
    { iron: 20 },
    { line: 14 },
  ),
  air: upgrade(
    'Air tank',
    'Floats wrecks, and turns a hollow roof into an outpost.',
    'float',
    { copper: 30 },
    { air: 260 },
  ),
  hold1: upgrade('Long hold', 'Carries half as much again.', 'collar', { iron: 30 }, { hold: 45 }),
  hull2: upgrade('Collared hull', 'Opens the caves.', 'collar', { iron: 45 }, { hull: 220 }),
  sonar2: upgrade('Chime sonar', 'Hears further, and traces more of a vein.', 'chime', { gold: 30 }, { sonar: 128 }),
  lamps: upgrade(
    'Floodlamps',
    'Scan from further off. An eel will not face them.',
    'chime',
    { gold: 25 },
    { lamps: 1.8 },
  ),
  hull3: upgrade('Ribbed hull', 'Opens the brine basin.', 'chart', { gold: 45 }, { hull: 300 }),
  battery2: upgrade('Crystal cells', 'Dives last much longer.', 'chart', { crystal: 35 }, { battery: 520 }),
  pump: upgrade(
    'Pump',
    'Empties a pool without a tunnel, at a cost in battery.',
    'chart',
    { crystal: 30 },
    { pump: 140 },
  ),
  charges: upgrade(
    'Charges',
    'Shatter crust, and blast ore into crates. They are loud, and spoil half of a trove.',
    'bell',
    { copper: 25 },
    { charges: 4 },
  ),
  drill2: upgrade('Pearl drill', 'Cuts wider still.', 'pearl', { crystal: 30 }, { drill: 4.2 }),
  hull4: upgrade('Layered hull', 'Opens the trench wall.', 'pearl', { crystal: 45 }, { hull: 720 }),
  hold2: upgrade('Deep hold', 'Carries twice what the first did.', 'pearl', { cobalt: 35 }, { hold: 60 }),
  sonar3: upgrade('Keel sonar', 'Hears as far as sound will go.', 'keel', { cobalt: 35 }, { sonar: 160 }),
  hull5: upgrade('Obsidian hull', 'Bears the floor of the trench.', 'keel', { cobalt: 60 }, { hull: 1200 }),
};

/** What the command `Build` takes. */
export type UpgradeName = keyof typeof upgrades;
/** All that the workshop can build, with what each costs and gives. */
export const UPGRADES: Readonly<Record<UpgradeName, Upgrade>> = upgrades;
export const UPGRADE_NAMES = Object.keys(upgrades) as [UpgradeName, ...UpgradeName[]];

const FIRST_EQUIPMENT: Equipment = {
  hull: FIRST_HULL_RATING,
  drill: 3,
  sonar: 64,
  lamps: 1,
  hold: 30,
  battery: 170,
  air: 0,
  charges: 0,
  line: 0,
  pump: 0,
};

export const isBuilt = (world: World, name: UpgradeName): boolean => resource(world, Workshop).built.has(name);

/** What every player's submarine has: the best of all that is built. */
export function equipmentOf(world: World): Equipment {
  const equipment = { ...FIRST_EQUIPMENT };
  for (const name of resource(world, Workshop).built) {
    for (const [part, value] of Object.entries(UPGRADES[name as UpgradeName].gives) as [keyof Equipment, number][])
      equipment[part] = Math.max(equipment[part], value);
  }
  return equipment;
}
