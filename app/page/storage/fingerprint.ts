import type { World } from '../../../src/ecs/index.js';
import { capture } from '../../../src/ecs/snapshot.js';
import { hashPlain } from '../../../src/state/plain-data.js';

/** Differs whenever anything saved does, plugins' state included, except for the tick. */
export const fingerprintOf = (world: World): string => hashPlain({ ...capture(world, 'hash'), tick: 0 });
