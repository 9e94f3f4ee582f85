import { applyQueuedCommands } from '../../src/ecs/commands.js';
import { defineSystem } from '../../src/ecs/index.js';

/** Carries out what was sent since the last tick, in order. */
export const applyCommands = defineSystem({ name: 'applyCommands', run: applyQueuedCommands });
