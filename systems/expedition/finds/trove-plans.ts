// Troves are finds that no plan depends on. Each pays in its zone's ore, so it is a choice between a puzzle and a vein.
import type { Load } from '../mining/components.js';

/** What keeps a trove from being taken, at first. */
export type TroveKind =
  | 'aloft'
  | 'blowhole'
  | 'shaded'
  | 'keyed'
  | 'scales'
  | 'fossil'
  | 'locked'
  | 'heavy'
  | 'unlit'
  | 'maze'
  | 'chute'
  | 'coiled'
  | 'molten'
  | 'well'
  | 'flooded'
  | 'borne';

interface TrovePlan {
  readonly title: string;
  readonly text: string;
  readonly zone: string;
  readonly shape: 'chest' | 'cask' | 'anchor';
  readonly colour: string;
  /** Tonnes. */
  readonly pays: Partial<Load>;
  /** The find or the upgrade after which the guide offers it. */
  readonly after:
    | 'float'
    | 'chisel'
    | 'hull1'
    | 'drill1'
    | 'line'
    | 'collar'
    | 'chime'
    | 'chart'
    | 'hull3'
    | 'pearl'
    | 'hull4'
    | 'keel';
}

const REEF = { zone: 'Reef', colour: '#35F0B8', pays: { copper: 15 } };
const KELP = { zone: 'Kelp forest', colour: '#FF6A3C', pays: { iron: 15 } };
const CAVES = { zone: 'Caves', colour: '#FFC630', pays: { gold: 15 } };
const BASIN = { zone: 'Brine basin', colour: '#9CF0FF', pays: { crystal: 15 } };
const TRENCH = { zone: 'Trench wall', colour: '#6A82FF', pays: { cobalt: 15 } };

const plans = {
  arch: {
    ...REEF,
    title: 'Smuggler’s chest',
    text: 'Left where no tide could reach it, by someone who had not thought of the arch.',
    shape: 'chest',
    after: 'float',
  },
  blowhole: {
    ...REEF,
    title: 'Blowhole cask',
    text: 'It was meant as a stopper. The crust grew over it, and the steam found three other ways out.',
    shape: 'cask',
    after: 'hull1',
  },
  barrow: {
    ...REEF,
    title: 'Barrow chest',
    text: 'It was to open at noon on one day of the year. Then the hill closed over its windows.',
    shape: 'chest',
    after: 'chisel',
  },
  safe: {
    ...KELP,
    title: 'Paymaster’s safe',
    text: 'A month’s wages, in nails. The miners kept a ray to open it.',
    shape: 'chest',
    after: 'drill1',
  },
  anchor: {
    ...KELP,
    title: 'Sheet anchor',
    text: 'The trawler’s last hope. The chain was not as good.',
    shape: 'anchor',
    after: 'line',
  },
  lantern: {
    ...KELP,
    title: 'Lampman’s chest',
    text: 'Its lock has an eye, and trusts only the light that the miners worked by.',
    shape: 'chest',
    after: 'collar',
  },
  chute: {
    ...CAVES,
    title: 'Stamp mill’s takings',
    text: 'The miners cast their ball, and only then measured the chute.',
    shape: 'cask',
    after: 'chime',
  },
  scales: {
    ...CAVES,
    title: 'Assayer’s chest',
    text: 'It opens for fair weight, and has never asked what of.',
    shape: 'chest',
    after: 'chime',
  },
  hoard: {
    ...CAVES,
    title: 'Eel’s hoard',
    text: 'Rings, buckles and teeth: all that it could not digest. With nothing to guard, it keeps to its doorstep.',
    shape: 'chest',
    after: 'chart',
  },
  forge: {
    ...BASIN,
    title: 'Founder’s crucible',
    text: 'The bells were cast here. The fire had been kept in ever since.',
    shape: 'cask',
    after: 'hull3',
  },
  flat: {
    ...BASIN,
    title: 'Partners’ chest',
    text: 'Four partners, four locks, and not one who would tell the others where to dig.',
    shape: 'chest',
    after: 'hull3',
  },
  well: {
    ...BASIN,
    title: 'Salter’s cask',
    text: 'Weighted to sink in the sea and swim in brine. It is how they told the two apart.',
    shape: 'cask',
    after: 'pearl',
  },
  vault: {
    ...TRENCH,
    title: 'Last camp’s locker',
    text: 'They slept dry here, the night before the descent. Someone left the door open.',
    shape: 'chest',
    after: 'hull4',
  },
  maze: {
    ...TRENCH,
    title: 'Mason’s chest',
    text: 'So this is what the chisel cut. With its keystone gone, the crust turns to chalk.',
    shape: 'chest',
    after: 'hull4',
  },
  skeleton: {
    ...TRENCH,
    title: 'Last meal',
    text: 'The leviathan had a mother, and she once swallowed a cask. Her bones fall to dust as it goes.',
    shape: 'cask',
    after: 'hull4',
  },
  harpoon: {
    ...TRENCH,
    title: 'Harpooner’s float',
    text: 'It was meant to tire the leviathan out. That was ninety years ago.',
    shape: 'cask',
    after: 'keel',
  },
} satisfies Record<string, TrovePlan>;

export type TroveName = keyof typeof plans;
export const TROVES: Readonly<Record<TroveName, TrovePlan>> = plans;
export const TROVE_NAMES = Object.keys(plans) as TroveName[];

export const isTrove = (name: string): name is TroveName => name in plans;
