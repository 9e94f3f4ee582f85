import { defineResource } from '../src/ecs/index.js';

/** Whether frames bring ticks. It is no part of the world's state: a pause leaves no trace in a hash or a save. */
export const Clock = defineResource({
  name: 'clock',
  saved: false,
  create: () => ({
    isPaused: false,
    /** Ticks for the next paused frame to run all the same. */
    singleSteps: 0,
    /** Ticks that frames have made due but not yet run; under 1 between frames. */
    ticksDue: 0,
    /** In a guest's copy of a world, it runs a frame's ticks, which the host's clock makes due. */
    follow: undefined as (() => void) | undefined,
  }),
});
