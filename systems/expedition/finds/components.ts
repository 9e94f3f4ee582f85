import { defineComponent, defineEvent, Transform, valueOf, type Vec3 } from '../../public.js';
import type { Load } from '../mining/components.js';
import type { FindKind, FindName } from './plans.js';

/** What sonar knows of a find: nothing, its direction, or its place. */
export const ECHO = { none: 0, faint: 1, located: 2 } as const;

/** Places that a housing was built around, for the guide to point at. The finds of 0.1.0 have none. */
export interface Landmarks {
  /** Where the plainest way through is worked, and the open water to begin that from. */
  readonly work?: Vec3;
  readonly approach?: Vec3;
  /** The open water outside its door. The way to the find leads there first. */
  readonly entrance?: Vec3;
  /** A box of rock that turns soft as the find is taken or blasted, so that no crust is left to trap a pilot. */
  readonly crumbles?: { readonly center: Vec3; readonly size: Vec3 };
  /** Places to uncover: bones, keys, or lenses that want daylight. */
  readonly spots?: readonly Vec3[];
  /** The middle of what is waiting to fall. */
  readonly load?: Vec3;
  /** A line along which a tunnel is wanted, or the way through a maze. */
  readonly course?: readonly Vec3[];
  /** Where brine wells up, whenever that is not covered. */
  readonly spring?: Vec3;
  /** Holes to stop up. */
  readonly mouths?: readonly Vec3[];
}

/** Something buried that is yet to be taken. Its `Transform` is where it lies. */
export const Find = defineComponent({
  name: 'find',
  fields: {
    name: valueOf<FindName>(),
    kind: valueOf<FindKind>(),
    echo: 'u8',
    /** Ticks for which it has been clear of liquid, or in air if it is mute, with a player near, up to as many as it needs. */
    drainedTicks: 'u8',
    landmarks: valueOf<Landmarks>(),
    /** Of a trove: how far its lock has opened, from 0 to 1; whether a charge has hit it; and the seconds spent near it. */
    unlocked: 'f64',
    isSpoilt: 'u8',
    tried: 'f64',
  },
  requires: [Transform],
});

/** A ball of crust or fire ice around a find, which goes all at once. */
export const Seal = defineComponent({
  name: 'hadal:seal',
  fields: { material: valueOf<'crust' | 'fire ice'>(), /** From 0 to 1, at which it goes. */ damage: 'f64' },
  requires: [Transform],
});
/** Metres. */
export const SEAL_RADIUS = 5.5;
/** Metres from a seal's middle within which a blow, or the edge of a blast, tells on it. */
export const SEAL_REACH = SEAL_RADIUS + 3;

/** A chamber of lava in a volcano, which wells up for as long as there is fire ice near it. */
export const LavaChamber = defineComponent({ name: 'hadal:lavaChamber', fields: {}, requires: [Transform] });
/** Metres. */
export const CHAMBER_RADIUS = 4.5;

/** A body that catches rising air, and holds a find until it is near the surface. */
export const Wreck = defineComponent({
  name: 'hadal:wreck',
  fields: {
    /** The find's stable id, or 0 once the hatch has opened. */
    find: 'f64',
    /** Cubic metres caught. */
    air: 'f64',
  },
});

/** A ping has fixed a find's place for the first time. */
export const FindLocated = defineEvent<{ entity: number; name: FindName; position: Vec3 }>({ name: 'findLocated' });

/** `entity` is the stable id of the submarine that took it. `isLast` marks the find that ends the expedition. */
export const FindTaken = defineEvent<{
  entity: number;
  name: FindName;
  kind: FindKind;
  position: Vec3;
  isLast: boolean;
  /** The ore that it has put into the stores. */
  paid: Load;
}>({ name: 'findTaken' });

/** A seal has shattered or melted, or a hatch or a lock has opened. */
export const FindFreed = defineEvent<{ kind: FindKind; position: Vec3 }>({ name: 'hadal:findFreed' });
