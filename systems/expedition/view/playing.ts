import { findPlayer, resource, type World } from '../../public.js';
import { isExpedition, LESSONS, Training, type Lesson } from '../components.js';

/** Whether the local player is on an Expedition. */
export const isPlaying = (world: World): boolean => isExpedition(world) && findPlayer(world) !== undefined;

/** Undefined once the lessons are over. */
export const lessonOf = (world: World): Lesson | undefined => LESSONS.at(resource(world, Training).step);
