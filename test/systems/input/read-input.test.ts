import { expect, test } from 'vitest';
import { helpLines } from '../../../app/ui/help.js';
import { CommandQueue } from '../../../src/ecs/commands.js';
import { resource } from '../../../src/ecs/index.js';
import { steeringBindings } from '../../../systems/submarine/view/plugin.js';
import { gameWithoutScreen, openWater } from '../../support/game-without-screen.js';

function pilot() {
  const game = gameWithoutScreen(openWater);
  /** The commands that one frame sends. A tick then applies them. */
  function sent() {
    game.sim.frame(0);
    const payloads = resource(game.sim.world, CommandQueue).map(({ input }) => input);
    game.sim.step(1);
    return payloads;
  }
  return { ...game, sent };
}

test('a held key sends one command going down and one coming up', () => {
  const { devices, sent } = pilot();
  expect(sent()).toEqual([]);
  devices.held.add('KeyW');
  expect([sent(), sent()]).toEqual([[{ throttle: 1 }], []]);
  devices.held.clear();
  expect([sent(), sent()]).toEqual([[{ throttle: 0 }], []]);
});

test('opposite keys cancel, and two keys for one turn do not double it', () => {
  const { devices, sent } = pilot();
  for (const code of ['KeyW', 'KeyS', 'KeyA', 'ArrowLeft']) devices.held.add(code);
  expect(sent()).toEqual([{ yaw: -1 }]);
});

test('a tap shorter than a frame lasts one tick, however many frames come first', () => {
  const { sim, devices, sent } = pilot();
  devices.presses.push('Space');
  sim.frame(0);
  expect([sent(), sent()]).toEqual([[{ drill: true }], [{ drill: false }]]);
});

test('the mouse steers in steps of 1/32 and centres by itself', () => {
  const { devices, sent, play } = pilot();
  Object.assign(devices, { mouseX: 17, mouseY: 1000 });
  expect(sent()).toEqual([{ yaw: 9 / 32 }, { pitch: -1 }]);
  play(1.5);
  expect(sent()).toEqual([]);
  expect(Math.abs(devices.mouseY)).toBeLessThan(0.5);
});

test('the help groups keys under their label', () => {
  expect(helpLines(steeringBindings)).toContainEqual({ label: 'Turn', keys: ['A', 'D', '←', '→'] });
});
