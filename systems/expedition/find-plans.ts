// What an expedition is after, from the reef down. Places are in `ocean`, and hold for every seed.
import type { ReadonlyVec3 } from '../public.js';

/** What hides a find: drilling frees the first two, draining the third, and flooding the last. */
export type FindKind = 'rock' | 'ruin' | 'brine' | 'air';

/** Metres: the depth that the hull bears, the radius of the drill's tunnel, and the reach of a ping. */
export interface Equipment {
  hull: number;
  drill: number;
  sonar: number;
}

export interface FindPlan {
  readonly title: string;
  readonly text: string;
  readonly kind: FindKind;
  readonly zone: string;
  readonly at: ReadonlyVec3;
  /** Moves the site this way to the first rock, for a wall that each seed puts elsewhere. */
  readonly toward?: ReadonlyVec3;
  /** What is built around it, so that no seed leaves it in the open. */
  readonly housing: 'boulder' | 'pillar' | 'cistern' | 'dome' | 'vault';
  readonly shape: 'bell' | 'orb' | 'tablet' | 'spike' | 'ring';
  readonly colour: string;
  readonly reward: Partial<Equipment>;
}

export const FIRST_HULL_RATING = 70;

const plans = {
  bell: {
    title: 'Bronze bell',
    text: 'The rock grew around it. Struck once, it is answered from far below.',
    kind: 'rock',
    zone: 'Reef',
    at: [14, -34, -60],
    housing: 'boulder',
    shape: 'bell',
    colour: '#FFB347',
    reward: { sonar: 96 },
  },
  float: {
    title: 'Glass float',
    text: 'Thin as an eggshell, and no hammer will mark it. The hull can learn from that curve.',
    kind: 'air',
    zone: 'Reef',
    at: [44, -28, -58],
    housing: 'dome',
    shape: 'orb',
    colour: '#7DF0D8',
    reward: { hull: 130 },
  },
  chisel: {
    title: 'Maze chisel',
    text: 'It cut every wall here, was sealed into the last, and has kept its edge.',
    kind: 'ruin',
    zone: 'Reef',
    at: [-72, -36, 4],
    housing: 'pillar',
    shape: 'spike',
    colour: '#FF8A6B',
    reward: { drill: 3.6 },
  },
  collar: {
    title: 'Pickled collar',
    text: 'A hatch ring, kept bright by the salt. It was made for deeper water than this.',
    kind: 'brine',
    zone: 'Kelp forest',
    at: [-16, -80, -195],
    housing: 'cistern',
    shape: 'ring',
    colour: '#FFE066',
    reward: { hull: 220 },
  },
  chime: {
    title: 'Cave chime',
    text: 'It hung silent in the dry. Under water it sings the same note as the bell.',
    kind: 'air',
    zone: 'Caves',
    at: [10, -150, -306],
    housing: 'dome',
    shape: 'bell',
    colour: '#A9C8FF',
    reward: { sonar: 128 },
  },
  chart: {
    title: 'Slate chart',
    text: 'A reef, a forest, a cave, a lake. Then one line, straight down, off the edge of the slate.',
    kind: 'rock',
    zone: 'Caves',
    at: [-25, -183, -298],
    housing: 'boulder',
    shape: 'tablet',
    colour: '#8FE3FF',
    reward: { hull: 300 },
  },
  pearl: {
    title: 'Salt pearl',
    text: 'Ten thousand layers, each bracing the last. Pressure only makes it stronger.',
    kind: 'brine',
    zone: 'Brine basin',
    at: [20, -232, -420],
    housing: 'cistern',
    shape: 'orb',
    colour: '#FFD9F0',
    reward: { hull: 720, drill: 4.2 },
  },
  keel: {
    title: 'Obsidian keel',
    text: 'All that is left of a boat that came this far. It was on its way up.',
    kind: 'rock',
    zone: 'Trench wall',
    at: [0, -640, -530],
    toward: [0, 0, -1],
    housing: 'boulder',
    shape: 'spike',
    colour: '#C39BFF',
    reward: { hull: 1200, sonar: 160 },
  },
  answer: {
    title: 'The answering bell',
    text: 'The twin of the first, rung by the heat of the vents. It has been calling all this time, and now it rests.',
    kind: 'ruin',
    zone: 'Trench floor',
    at: [4, -1083, -530],
    housing: 'vault',
    shape: 'bell',
    colour: '#FFF1B8',
    reward: {},
  },
} satisfies Record<string, FindPlan>;

export type FindName = keyof typeof plans;
export const FINDS: Readonly<Record<FindName, FindPlan>> = plans;
export const FIND_NAMES = Object.keys(plans) as FindName[];
/** Taking it ends the expedition. */
export const LAST_FIND: FindName = 'answer';
