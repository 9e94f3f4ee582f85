import { commandNamed, CommandQueue } from '../../src/ecs/commands.js';
import { defineSystem, resource } from '../../src/ecs/index.js';

/** Carries out what was sent since the last tick, in order. */
export const applyCommands = defineSystem({
  name: 'applyCommands',
  run(world) {
    for (const { name, payload } of resource(world, CommandQueue).splice(0))
      commandNamed(world, name).apply(world, payload);
  },
});
