// The state that all parts of an expedition share. Finds, ore, outposts and creatures keep theirs in their own folders.
import {
  defineComponent,
  defineEvent,
  defineResource,
  playerOf,
  resource,
  store,
  valueOf,
  type Vec3,
  type World,
} from '../public.js';
import type { FindName } from './finds/plans.js';

export const MODES = ['sandbox', 'expedition'] as const;
type Mode = (typeof MODES)[number];

interface ExpeditionState {
  mode: Mode;
  /** The finds, in the order taken. Depths are in metres. */
  logbook: { name: FindName; tick: number; depth: number }[];
  /** The species that have been scanned and the sights that have been visited, by name, with the tick of each. */
  notes: Map<string, number>;
  /** The troves that have been taken. */
  troves: FindName[];
  /** How many have been fulfilled. */
  contracts: number;
  /** The tick at which the finds were laid out, once they have been. */
  begunAt?: number;
  /** Whether the creatures and sights have been placed. */
  isStocked: boolean;
}

/** The world's mode, and the progress that all its players share. */
export const Expedition = defineResource({
  name: 'expedition',
  create: (): ExpeditionState => ({
    mode: 'sandbox',
    logbook: [],
    notes: new Map(),
    troves: [],
    contracts: 0,
    isStocked: false,
  }),
});

export const isExpedition = (world: World): boolean => resource(world, Expedition).mode === 'expedition';

export const hasFound = (world: World, find: FindName): boolean =>
  resource(world, Expedition).logbook.some(({ name }) => name === find);

export type StrainCause = 'depth' | 'lava';
export type FailureCause = StrainCause | 'creature' | 'battery';

export const FIRST_HULL_RATING = 70;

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
    /** Ticks until it begins to recover from a blow. */
    shock: 'u16',
  },
  defaults: { rating: FIRST_HULL_RATING },
});

/** A copy of a submarine's `HullState`. To change it, `attach` that component. */
export function hullStateOf(world: World, entity = playerOf(world)) {
  const { rating, strain, failures, cause } = store(world, HullState);
  return { rating: rating[entity], strain: strain[entity], failures: failures[entity], cause: cause[entity] };
}

/** What each player's submarine carries, besides ore. */
export const Kit = defineComponent({
  name: 'hadal:kit',
  fields: {
    /** From 0 to 1. */
    battery: 'f64',
    /** Set when it is time to turn for home, and cleared once there is plenty again. */
    isLow: 'u8',
    /** Cubic metres in the air tank. */
    air: 'f64',
    charges: 'u8',
    isDark: 'u8',
    /** Ticks for which the air tank or the pump goes on working, and until the next charge is ready. */
    blowing: 'u8',
    pumping: 'u8',
    cooldown: 'u8',
    /** Ticks for which its last bubbles may still be on their way. */
    bubbling: 'u8',
    /** Stable ids, or 0: of its tow line, of the outpost that it lies in, and of the last one that it lay in. */
    line: 'f64',
    dockedAt: 'f64',
    lastOutpost: 'f64',
    /** Checks in a row that have found it surfaced in a pocket of air. */
    surfaced: 'u8',
    /** The stable id of the creature that it is scanning, or 0; and how far that has got, from 0 to 1. */
    scanning: 'f64',
    scanned: 'f64',
  },
  defaults: { battery: 1 },
});

/** The first minute's prompts, in order. */
export const LESSONS = ['ping', 'lift', 'yaw', 'pitch', 'approach', 'drill'] as const;
export type Lesson = (typeof LESSONS)[number];

/** Each player's own. `step` is a place in `LESSONS`, or past its end. `practice` counts the ticks for which its control was held. */
export const Training = defineComponent({ name: 'hadal:training', fields: { step: 'u8', practice: 'u8' } });

// In an expedition's events, `entity` is the stable id of the submarine that did it or that it befell.

/** The dive ended at `position`, where any cargo now lies in a crate. The submarine is already back in safety. */
export const HullFailed = defineEvent<{ entity: number; cause: FailureCause; position: Vec3 }>({ name: 'hullFailed' });

/** A creature struck a submarine. */
export const HullStruck = defineEvent<{ entity: number; position: Vec3 }>({ name: 'hadal:hullStruck' });

/** A species or a sight has gone into the logbook. */
export const Noted = defineEvent<{ entity: number; name: string }>({ name: 'hadal:noted' });

/** A charge went off, or something as loud hit the rock. */
export const Blasted = defineEvent<{ position: Vec3; radius: number }>({ name: 'hadal:blasted' });
