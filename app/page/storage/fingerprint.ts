import type { World } from '../../../src/ecs/index.js';
import { capture, digestComponents } from '../../../src/ecs/snapshot.js';
import { hashState } from '../../../src/state/plain-data.js';

/** Differs whenever anything saved does, plugins' state included, except for the tick and what is ambient. */
export function fingerprintOf(world: World): string {
  const state = capture(world, 'hash', { ambient: false });
  return hashState([digestComponents(state), state.resources]);
}
