import type { World } from '../../../src/ecs/index.js';
import { registryOf } from '../../../src/ecs/registry.js';
import { capture } from '../../../src/ecs/snapshot.js';
import { hashPlain } from '../../../src/state/plain-data.js';

/** Differs whenever anything saved does, plugins' state included, except for the tick and ambient resources. */
export function fingerprintOf(world: World): string {
  const state = capture(world, 'hash');
  for (const { name, ambient } of registryOf(world).resources.values()) if (ambient) state.resources.delete(name);
  return hashPlain({ ...state, tick: 0 });
}
