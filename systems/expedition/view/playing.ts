import { findPlayer, store, type World } from '../../public.js';
import { isExpedition, Training, type Lesson } from '../components.js';
import { lessonsIn } from '../teach-controls.js';

/** Whether the local player is on an Expedition. */
export const isPlaying = (world: World): boolean => isExpedition(world) && findPlayer(world) !== undefined;

/** The local player's. Undefined once their lessons are over. */
export function lessonOf(world: World): Lesson | undefined {
  const player = findPlayer(world);
  return player === undefined ? undefined : lessonsIn(world).at(store(world, Training).step[player]);
}
