import { controlsFor } from '../../public-view.js';
import type { World } from '../../public.js';

/** The first choice of control for each action, as the player has bound it, on the device in use. */
export const keysFor = (world: World, ...actions: string[]): string[] => [
  ...new Set(actions.flatMap((action) => controlsFor(world, action).slice(0, 1))),
];
