import { defineSystem, resource, type World } from '../../src/ecs/index.js';
import { CHOSEN_GEAR, gearCode } from './bindings.js';
import { Devices } from './devices.js';
import { heldBindings, isGearAllowed } from './read-input.js';
import { actionFor, chosenTool, startUsing, Toolbox } from './toolbox.js';
import type { Tool } from './view-plugin.js';

/** By its button on the toolbar, by a gamepad's trigger, or by its digit. */
function isHeld(world: World, gear: Tool): boolean {
  const { held } = resource(world, Devices);
  return (
    held.has(gearCode(gear.name)) ||
    (held.has(CHOSEN_GEAR) && chosenTool(world) === gear) ||
    heldBindings(world).some(({ name }) => name === actionFor(world, gear))
  );
}

/** Repeats the gear that is being held. */
export const useGear = defineSystem({
  name: 'hadal:useGear',
  phase: 'input',
  after: ['readInput'],
  run(world) {
    resource(world, Devices).isGearChosen = chosenTool(world)?.use !== undefined;
    const { repeats } = resource(world, Toolbox);
    for (const [gear, dueAt] of repeats) {
      if (!isGearAllowed(world) || !isHeld(world, gear)) repeats.delete(gear);
      else if (world.tick >= dueAt) startUsing(world, gear);
    }
  },
});
