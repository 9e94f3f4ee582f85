import { defineComponent, defineEvent, Transform, valueOf, type Vec3 } from '../../public.js';
import type { FindKind, FindName } from './plans.js';

/** What sonar knows of a find: nothing, its direction, or its place. */
export const ECHO = { none: 0, faint: 1, located: 2 } as const;

/** Something buried that is yet to be taken. Its `Transform` is where it lies. */
export const Find = defineComponent({
  name: 'find',
  fields: {
    name: valueOf<FindName>(),
    kind: valueOf<FindKind>(),
    echo: 'u8',
    /** Ticks for which it has been clear of liquid, or in air if it is mute, with a player near, up to as many as it needs. */
    drainedTicks: 'u8',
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
}>({ name: 'findTaken' });

/** A seal has shattered or melted, or a wreck's hatch has opened. */
export const FindFreed = defineEvent<{ kind: FindKind; position: Vec3 }>({ name: 'hadal:findFreed' });
