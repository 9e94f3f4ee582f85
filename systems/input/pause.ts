import { Clock } from '../../components/clock.js';
import { defineResource, resource, type World } from '../../src/ecs/index.js';
import { Devices, releaseAll } from './devices.js';

/** The player's pause, which also disables the controls. The inspector's pause only stops the clock. */
export const Pause = defineResource({
  name: 'pause',
  saved: false,
  create: () => ({ isOn: false, wasClockHeld: false }),
});

export function setPause(world: World, isOn: boolean): void {
  const [pause, clock] = [resource(world, Pause), resource(world, Clock)];
  if (pause.isOn === isOn) return;
  if (isOn) pause.wasClockHeld = clock.isPaused;
  pause.isOn = isOn;
  clock.isPaused = isOn || pause.wasClockHeld;
  releaseAll(resource(world, Devices));
}

export const togglePause = (world: World): void => setPause(world, !resource(world, Pause).isOn);
