import {
  defineComponent,
  defineEvent,
  defineResource,
  Transform,
  valueOf,
  vec,
  type ReadonlyVec3,
  type Vec3,
} from '../../public.js';

/** From the reef down. */
export const ORES = ['copper', 'iron', 'gold', 'crystal', 'cobalt'] as const;
/** The materials that Expedition pays for. */
export type Ore = (typeof ORES)[number];
/** Tonnes of each. */
export type Load = Record<Ore, number>;

export const loadOf = (tonnes: (ore: Ore) => number): Load =>
  Object.fromEntries(ORES.map((ore) => [ore, tonnes(ore)])) as Load;

/** Tonnes of ore, in a submarine's hold or in a crate. */
export const Cargo = defineComponent({
  name: 'hadal:cargo',
  fields: { copper: 'f64', iron: 'f64', gold: 'f64', crystal: 'f64', cobalt: 'f64' },
});

/** Cargo that lies in the sea for anyone to take. It is `lost` if a failure left it. */
export const Crate = defineComponent({ name: 'hadal:crate', fields: { isLost: 'u8' }, requires: [Transform, Cargo] });

/** A vein of ore in a sheath of quartz. Its `Transform` is at the first point that is still to be dug. */
export const Lode = defineComponent({
  name: 'hadal:lode',
  fields: {
    ore: valueOf<Ore>(),
    /** Its course, from its outcrop. */
    points: valueOf<Vec3[]>(),
    /** How many of those sonar has shown, how many have been dug, and how many stretches are painted into the rock. */
    shown: 'u8',
    dug: 'u8',
    painted: 'u8',
  },
  requires: [Transform],
});

/** Metres: the radii of a vein and of its sheath. */
export const VEIN = 1.15;
export const SHEATH = 2.7;
/** Metres between the two ends of a vein at a fault. There is no ore between them. */
export const FAULT_THROW = 14;

export const isFault = (from: ReadonlyVec3, to: ReadonlyVec3): boolean => vec.distance(from, to) > FAULT_THROW - 1;

export const Prospects = defineResource({
  name: 'hadal:prospects',
  create: () => ({
    /** The cubes of the world in which a lode has been looked for. */
    surveyed: new Set<string>(),
    /** Ore that an undo put back into the rock after it had left the hold. Mining pays that off first. */
    owed: loadOf(() => 0),
  }),
});

/** A ping has shown a lode for the first time. */
export const LodeFound = defineEvent<{ entity: number; ore: Ore; position: Vec3 }>({ name: 'hadal:lodeFound' });

/** Ore has come aboard, from the drill or a crate. `spilt` tonnes had no room. */
export const OreTaken = defineEvent<{ entity: number; load: Load; spilt: number; isCrate: boolean }>({
  name: 'hadal:oreTaken',
});
