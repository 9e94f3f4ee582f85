import {
  defineComponent,
  defineEvent,
  defineResource,
  playerOf,
  store,
  Transform,
  valueOf,
  type Vec3,
  type World,
} from '../public.js';
import { FIRST_HULL_RATING, type FindKind, type FindName } from './find-plans.js';

export const MODES = ['sandbox', 'expedition'] as const;
export type Mode = (typeof MODES)[number];

interface ExpeditionState {
  mode: Mode;
  /** In the order taken. Depths are in metres. */
  logbook: { name: FindName; tick: number; depth: number }[];
  /** The tick at which the finds were laid out, once they have been. */
  begunAt?: number;
}

export const Expedition = defineResource({
  name: 'expedition',
  create: (): ExpeditionState => ({ mode: 'sandbox', logbook: [] }),
});

export type StrainCause = 'depth' | 'lava';

/** Of each player's submarine. */
export const HullState = defineComponent({
  name: 'hadal:hullState',
  fields: {
    /** Metres of depth that it bears. */
    rating: 'f64',
    /** From 0 to 1, at which it fails. */
    strain: 'f64',
    failures: 'u32',
    /** Why the strain is growing, if it is. */
    cause: valueOf<StrainCause>(),
  },
  defaults: { rating: FIRST_HULL_RATING },
});

export function hullStateOf(world: World, entity = playerOf(world)) {
  const { rating, strain, failures, cause } = store(world, HullState);
  return { rating: rating[entity], strain: strain[entity], failures: failures[entity], cause: cause[entity] };
}

/** The first minute's prompts, in order. */
export const LESSONS = ['ping', 'lift', 'yaw', 'pitch', 'approach', 'drill'] as const;
export type Lesson = (typeof LESSONS)[number];

/** `step` is a place in `LESSONS`, or past its end. `practice` counts the ticks for which its control was held. */
export const Training = defineResource({ name: 'training', create: () => ({ step: 0, practice: 0 }) });

/** What sonar knows of a find: nothing, its direction, or its place. */
export const ECHO = { none: 0, faint: 1, located: 2 } as const;

export const Find = defineComponent({
  name: 'find',
  fields: {
    name: valueOf<FindName>(),
    echo: 'u8',
    /** Ticks for which it has been free of liquid with a player near, up to as many as it needs. */
    drainedTicks: 'u8',
  },
  requires: [Transform],
});

// In these events, `entity` is the stable id of the submarine that pinged, took the find or failed.

/** A ping has fixed a find's place for the first time. */
export const FindLocated = defineEvent<{ entity: number; name: FindName; position: Vec3 }>({ name: 'findLocated' });

export const FindTaken = defineEvent<{
  entity: number;
  name: FindName;
  kind: FindKind;
  position: Vec3;
  isLast: boolean;
}>({
  name: 'findTaken',
});

/** The hull gave way at `position`. The submarine is already back in safe water. */
export const HullFailed = defineEvent<{ entity: number; cause: StrainCause; position: Vec3 }>({ name: 'hullFailed' });
