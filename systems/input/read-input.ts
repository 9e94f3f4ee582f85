import { defineResource, defineSystem, resource, type World } from '../../src/ecs/index.js';
import { CHOSEN_GEAR, touchCode, type Binding } from './bindings.js';
import { Devices, releaseAll } from './devices.js';
import { Views } from './gather-views.js';
import { padCode } from './pad-buttons.js';
import { Pause } from './pause.js';
import { chosenTool, startUsing } from './toolbox.js';

/** The tick before which each code was last pressed. */
const PressedAt = defineResource({ name: 'pressedAt', saved: false, create: () => new Map<string, number>() });

/** Whether `test` passes for any key, gamepad button or touch button of the binding at `place`. */
const anyCode = ({ codes, pad }: Binding, place: number, test: (code: string) => boolean) =>
  codes.some(test) || (pad !== undefined && test(padCode(pad))) || test(touchCode(place));

/** Like steering, gear works neither in a pause nor under a layer. */
export const isGearAllowed = (world: World): boolean =>
  !resource(world, Pause).isOn && resource(world, Devices).allows({ codes: [], label: CHOSEN_GEAR });

/** Calls the bindings that have been pressed since the last frame. */
export const readInput = defineSystem({
  name: 'readInput',
  phase: 'input',
  run(world) {
    const devices = resource(world, Devices);
    const bindings = resource(world, Views).keys;
    const pause = resource(world, Pause);
    const pressedAt = resource(world, PressedAt);

    for (const code of devices.presses.splice(0)) {
      if (!pause.isOn) pressedAt.set(code, world.tick);
      const gear = code === CHOSEN_GEAR && chosenTool(world);
      if (gear && isGearAllowed(world)) startUsing(world, gear);
      const pressed = bindings.filter((binding, place) => anyCode(binding, place, (each) => each === code));
      for (const { press, whilePaused } of pressed.filter(devices.allows))
        if (whilePaused || !pause.isOn) press?.(world);
    }
    if (pause.isOn) {
      releaseAll(devices);
      pressedAt.clear();
    }
  },
});

export function heldBindings(world: World): Binding[] {
  const [{ held, allows }, pressedAt] = [resource(world, Devices), resource(world, PressedAt)];
  // A tap that began and ended between two ticks still counts until one has run.
  const isDown = (code: string) => held.has(code) || pressedAt.get(code) === world.tick;
  return resource(world, Views).keys.filter((binding, place) => anyCode(binding, place, isDown) && allows(binding));
}
