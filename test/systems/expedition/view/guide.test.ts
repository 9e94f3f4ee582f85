import { expect, test } from 'vitest';
import { adviceNow } from '../../../../systems/expedition/view/guide/guidance.js';
import { ChooseMode, Expedition, gamePlugins, playerOf, resource, store } from '../../../../app/index.js';
import { LESSONS, Training } from '../../../../systems/expedition/components.js';
import { clearOf } from '../../../../systems/expedition/view/guide/clearance.js';
import { Views } from '../../../../systems/input/gather-views.js';
import { keyName } from '../../../../systems/input/key-names.js';
import { gameWithoutScreen } from '../../../support/game-without-screen.js';

// The lessons leave the boat turned and its nose up or down, according to which of each pair of keys is tried.
test.each([
  [7, 0],
  [1, -1],
])('a player who only holds the keys on show takes the first find (seed %i, choice %i)', (seed, choice) => {
  const { sim, stage, devices } = gameWithoutScreen({ seed, plugins: [...gamePlugins] });
  stage.scene.render = () => undefined;
  sim.send(ChooseMode, { mode: 'expedition' });
  sim.step(1);
  const codes = resource(sim.world, Views).keys.flatMap(({ codes }) => codes);
  const { logbook } = resource(sim.world, Expedition);
  while (logbook.length === 0 && sim.tick < 64 * 40) {
    const shown = adviceNow(sim.world).prompt.flatMap((part) => part.controls?.at(choice) ?? []);
    devices.held = new Set(codes.filter((code) => shown.includes(keyName(code))));
    devices.presses.push(...devices.held);
    // The player looks again after 3/8 s.
    for (let frame = 0; frame < 3; frame++) sim.frame(1 / 8);
  }
  expect(logbook.map(({ name }) => name)).toEqual(['bell']);
});

/** The six lessons, then the prompt for a faint echo, with each control in brackets. */
function promptsOn(device, { isBound = true } = {}) {
  const { sim, devices } = gameWithoutScreen({ seed: 7, plugins: [...gamePlugins] });
  sim.send(ChooseMode, { mode: 'expedition' });
  sim.step(1);
  devices.latest = device;
  if (!isBound) resource(sim.world, Views).keys = resource(sim.world, Views).keys.map((key) => ({ ...key, codes: [] }));
  function read(step) {
    store(sim.world, Training).step[playerOf(sim.world)] = step;
    return adviceNow(sim.world)
      .prompt.map((part) => (typeof part === 'string' ? part : `[${part.controls}]`))
      .join('');
  }
  const lessons = LESSONS.map((_, step) => read(step));
  sim.teleport([0, -20, 400]);
  sim.ping();
  sim.step(2);
  return [...lessons, read(LESSONS.length)];
}

test('prompts name a stick as its device does', () => {
  expect(promptsOn('touch')).toEqual([
    'Something is ringing in the deep. Tap [Ping] to listen for it.',
    'An echo! First, try the boat: hold [Rise,Sink] to rise or sink.',
    'Use the [Drive] stick to turn.',
    'Use the [Aim] stick to point the nose up or down.',
    'Keep the white ring on the gold marker, and push the [Drive] stick up to go to it.',
    'It is inside the rock. Hold [Drill] and push the [Drive] stick up to drill to the marker.',
    expect.stringMatching(/^A faint echo .* Get closer. Tap \[Ping\] to listen again.$/),
  ]);
  expect(promptsOn('gamepad')[2]).toBe('Use the [Left stick] to turn.');
});

test('a prompt for an action with no key says where to bind one', () => {
  const prompts = promptsOn('keyboard', { isBound: false });
  expect(prompts.map((text) => /“(.+)” has no key. Give it one in Settings.$/.exec(text)?.[1])).toEqual([
    'Ping',
    'Rise',
    'Turn left',
    'Nose up',
    'Ahead',
    'Drill',
    'Ping',
  ]);
  expect(prompts.join()).not.toContain('[');
});

test('the marker takes the shortest way off the panels, but never crosses the middle', () => {
  const panel = { left: 0.5, right: 1.1, bottom: -1.1, top: 0 };
  const place = { x: 0.8, y: -0.4 };
  expect(clearOf([panel], place)).toEqual({ x: 0.5, y: -0.4 });
  expect(clearOf([panel, { left: 0.3, right: 0.6, bottom: -1, top: 0 }], place)).toEqual({ x: 0.8, y: 0 });
  expect(clearOf([panel], { x: -0.8, y: -0.4 })).toEqual({ x: -0.8, y: -0.4 });
  expect(clearOf([{ ...panel, left: -0.1, top: 1.1 }], place)).toEqual(place);
});

test('a pilot who comes after the first find is taught the controls, with no marker, and then gets the crew’s goal', () => {
  const { sim } = gameWithoutScreen({ seed: 7, plugins: [...gamePlugins] });
  const { world } = sim;
  sim.send(ChooseMode, { mode: 'expedition' });
  sim.step(1);
  resource(world, Expedition).logbook.push({ name: 'bell', tick: 0, depth: 34 });
  sim.ping();
  sim.step(2);
  expect(adviceNow(world)).toEqual({ prompt: expect.arrayContaining([' to rise or sink.']) });
  sim.control({ lift: 1, yaw: 1, pitch: 1 });
  sim.step(64);
  expect(adviceNow(world).heading).toBeDefined();
});
