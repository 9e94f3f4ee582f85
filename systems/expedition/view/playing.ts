import { findPlayer, type World } from '../../public.js';
import { isExpedition } from '../components.js';

/** Whether the local player is on an Expedition. */
export const isPlaying = (world: World): boolean => isExpedition(world) && findPlayer(world) !== undefined;
