import { defineComponent, defineEvent, defineResource, valueOf } from '../src/ecs/index.js';
import { FIRST_HULL_RATING, type FindKind, type FindName } from '../src/expedition/finds.js';
import type { Vec3 } from '../src/math/vector.js';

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

export const HullState = defineResource({
  name: 'hullState',
  create: () => ({
    /** Metres of depth that it bears. */
    rating: FIRST_HULL_RATING,
    /** From 0 to 1, at which it fails. */
    strain: 0,
    failures: 0,
    /** Why the strain is growing, if it is. */
    cause: undefined as StrainCause | undefined,
  }),
});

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
    x: 'f64',
    y: 'f64',
    z: 'f64',
    echo: 'u8',
    /** Ticks for which it has been free of liquid with the submarine near, up to as many as it needs. */
    drainedTicks: 'u8',
  },
});

/** A ping has fixed a find's place for the first time. */
export const FindLocated = defineEvent<{ name: FindName; position: Vec3 }>({ name: 'findLocated' });

export const FindTaken = defineEvent<{ name: FindName; kind: FindKind; position: Vec3; isLast: boolean }>({
  name: 'findTaken',
});

/** The hull gave way at `position`. The submarine is already back in safe water. */
export const HullFailed = defineEvent<{ cause: StrainCause; position: Vec3 }>({ name: 'hullFailed' });
