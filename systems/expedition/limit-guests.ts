import { AllowGuestCommand, onHook, resource } from '../public.js';
import { ChooseMode } from './commands.js';
import { Expedition } from './components.js';
import { LAST_FIND } from './finds/plans.js';
import { isExpedition } from './components.js';

const SANDBOX_COMMANDS = [
  'edit',
  'placeBuilding',
  'hadal:volume',
  'teleport',
  'pour',
  'hadal:pump',
  'hadal:spawnBody',
  'hadal:dropBody',
  'hadal:removeDropped',
];

/** On an Expedition, guests have only their submarines. The mode is the host's to choose, until the last find is taken. */
export const limitGuests = onHook(AllowGuestCommand, (world, name) => {
  if (name !== ChooseMode.name) return !(isExpedition(world) && SANDBOX_COMMANDS.includes(name));
  return isExpedition(world) && resource(world, Expedition).logbook.some((entry) => entry.name === LAST_FIND);
});
