import { defineSystem, send } from '../../../src/ecs/index.js';
import { helmChanges } from '../../input/helm.js';
import { Control } from '../commands.js';

/** Turns every device into control commands. Only changes are sent, so a script can steer while the player does not. */
export const sendControls = defineSystem({
  name: 'hadal:sendControls',
  after: ['readInput'],
  run(world) {
    for (const [name, value] of helmChanges(world, 'yaw')) {
      if (name !== 'strafe')
        send(world, Control, { [name]: name === 'drill' || name === 'deposit' ? value > 0 : value });
    }
  },
});
