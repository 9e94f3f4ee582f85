import { defineComponent, defineEvent, defineResource, Transform, type Vec3 } from '../../public.js';
import { loadOf, type Load } from '../mining/components.js';

/** All players share it, and reach it from every outpost. */
export const Workshop = defineResource({
  name: 'hadal:workshop',
  create: () => ({ stores: loadOf(() => 0), /** The names of upgrades. */ built: new Set<string>() }),
});

/** A place to unload, recharge and build. Its `Transform` is where a submarine lies. Once founded, it needs no more air. */
export const Outpost = defineComponent({
  name: 'hadal:outpost',
  fields: { isMoonPool: 'u8' },
  requires: [Transform],
});

/** A submarine has come into an outpost, and put `load` into the stores. */
export const Docked = defineEvent<{ entity: number; load: Load }>({ name: 'hadal:docked' });

/** A submarine has surfaced in a new pocket of air, which is now an outpost. */
export const OutpostFounded = defineEvent<{ position: Vec3 }>({ name: 'hadal:outpostFounded' });

/** `entity` is the builder's stable id, and `name` a key of `UPGRADES`. */
export const UpgradeBuilt = defineEvent<{ entity: number; name: string }>({ name: 'hadal:upgradeBuilt' });
