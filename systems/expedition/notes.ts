import { emit, resource, stableId, type World } from '../public.js';
import { Expedition, Noted } from './components.js';

export const isNoted = (world: World, name: string): boolean => resource(world, Expedition).notes.has(name);

/** Puts a species or a sight into the logbook. */
export function note(world: World, player: number, name: string): void {
  resource(world, Expedition).notes.set(name, world.tick);
  emit(world, Noted, { entity: stableId(world, player), name });
}
