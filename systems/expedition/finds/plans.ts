// What an expedition is after, from the reef down.
import type { Load } from '../mining/components.js';
import { TROVES, type TroveKind, type TroveName } from './trove-plans.js';

/** What keeps a find from being taken, at first. */
export type FindKind = 'rock' | 'ruin' | 'brine' | 'air' | 'crust' | 'wreck' | 'mute' | 'guarded' | 'ice' | TroveKind;

export interface FindPlan {
  readonly title: string;
  readonly text: string;
  readonly zone: string;
  readonly shape: 'bell' | 'orb' | 'tablet' | 'spike' | 'ring' | 'chest' | 'cask' | 'anchor';
  readonly colour: string;
  /** Tonnes that it puts into the stores. */
  readonly pays?: Partial<Load>;
}

const plans = {
  bell: {
    title: 'Bronze bell',
    text: 'The rock grew around it. Struck once, it is answered from far below.',
    zone: 'Reef',
    shape: 'bell',
    colour: '#FFB347',
  },
  float: {
    title: 'Glass float',
    text: 'Thin as an eggshell, and no hammer will mark it. The hull can learn from that curve.',
    zone: 'Reef',
    shape: 'orb',
    colour: '#7DF0D8',
  },
  chisel: {
    title: 'Maze chisel',
    text: 'It cut every wall of the old maze, and has kept its edge.',
    zone: 'Reef',
    shape: 'spike',
    colour: '#FF8A6B',
  },
  collar: {
    title: 'Pickled collar',
    text: 'A hatch ring, kept bright by the salt. It was made for deeper water than this.',
    zone: 'Kelp forest',
    shape: 'ring',
    colour: '#FFE066',
  },
  chime: {
    title: 'Cave chime',
    text: 'Given its voice, it sings the same note as the bell.',
    zone: 'Caves',
    shape: 'bell',
    colour: '#A9C8FF',
  },
  chart: {
    title: 'Slate chart',
    text: 'A reef, a forest, a cave, a lake. Then one line, straight down, off the edge of the slate.',
    zone: 'Caves',
    shape: 'tablet',
    colour: '#8FE3FF',
  },
  pearl: {
    title: 'Salt pearl',
    text: 'Ten thousand layers, each bracing the last. Pressure only makes it stronger.',
    zone: 'Brine basin',
    shape: 'orb',
    colour: '#FFD9F0',
  },
  keel: {
    title: 'Obsidian keel',
    text: 'All that is left of a boat that came this far. It was on its way up.',
    zone: 'Trench wall',
    shape: 'spike',
    colour: '#C39BFF',
  },
  answer: {
    title: 'The answering bell',
    text: 'The twin of the first, rung by the heat of the vents. It has been calling all this time, and now it rests.',
    zone: 'Trench floor',
    shape: 'bell',
    colour: '#FFF1B8',
  },
  /** Each contract is for one of these. */
  relic: {
    title: 'Lost relic',
    text: 'Whoever made the bells left more behind them, further out.',
    zone: 'Open sea',
    shape: 'ring',
    colour: '#9DF58A',
    pays: { copper: 10, iron: 10, gold: 10, crystal: 10, cobalt: 10 },
  },
} satisfies Record<string, FindPlan>;

export type FindName = keyof typeof plans | TroveName;
export const FINDS: Readonly<Record<FindName, FindPlan>> = { ...plans, ...TROVES };
/** Those that lead to the ending. */
export const FIND_NAMES = (Object.keys(plans) as FindName[]).filter((name) => name !== 'relic');
/** Taking it ends the story, and begins the contracts. */
export const LAST_FIND: FindName = 'answer';
