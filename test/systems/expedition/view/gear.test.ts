import { expect, test } from 'vitest';
import { ChooseMode, playerOf, store } from '../../../../app/index.js';
import { Kit } from '../../../../systems/expedition/components.js';
import { readGamepads } from '../../../../systems/input/gamepad.js';
import { controlsFor } from '../../../../systems/input/key-names.js';
import { PAD_BUTTONS } from '../../../../systems/input/pad-buttons.js';
import { setPause } from '../../../../systems/input/pause.js';
import { chosenTool } from '../../../../systems/input/toolbox.js';
import { Controls } from '../../../../systems/public.js';
import { expeditionWith } from './support.js';

const pick = { name: 'pick', view: { tools: [{ name: 'pick', label: 'Pick' }] } };

function withGear() {
  const { sim, devices } = expeditionWith(['air', 'charges'], { plugins: [pick] });
  const [kit, player] = [store(sim.world, Kit), playerOf(sim.world)];
  [kit.air[player], kit.charges[player]] = [260, 4];
  function play(seconds) {
    for (let frame = 0; frame < 8 * seconds; frame++) sim.frame(1 / 8);
  }
  function hold(code, seconds) {
    devices.presses.push(code);
    devices.held.add(code);
    play(seconds);
    devices.held.delete(code);
  }
  return { sim, devices, play, hold, left: (part) => kit[part][player] };
}

test('gear has fixed digits, is held or used once a press, and leaves the other tools theirs', () => {
  const { sim, play, hold, left } = withGear();
  hold('Digit3', 2);
  play(1);
  // 40 cubic metres a second, and a use lasts half a second.
  expect(260 - left('air')).toBeGreaterThanOrEqual(80);
  expect(260 - left('air')).toBeLessThanOrEqual(100);
  hold('Digit6', 1);
  expect(left('charges')).toBe(3);
  hold('Digit4', 1 / 8);
  expect([chosenTool(sim.world).name, controlsFor(sim.world, 'hadal:gear:charges')]).toEqual(['pilot', ['6']]);

  setPause(sim.world, true);
  hold('Digit6', 1 / 8);
  setPause(sim.world, false);
  hold('BracketRight', 1 / 8);
  expect([chosenTool(sim.world).name, left('charges')]).toEqual(['pick', 3]);

  sim.send(ChooseMode, { mode: 'sandbox' });
  play(1 / 4);
  const chosenBy = (code) => (hold(code, 1 / 8), chosenTool(sim.world).name);
  expect(['Digit3', 'Digit9'].map(chosenBy)).toEqual(['fill', 'pick']);
});

test('a gamepad chooses gear with the d-pad and holds it with LT, while RT drills', () => {
  const { sim, devices, play, left } = withGear();
  function press(...names) {
    const buttons = PAD_BUTTONS.map((name) => ({ pressed: names.includes(name) }));
    readGamepads(devices, [{ mapping: 'standard', axes: [0, 0, 0, 0], buttons }]);
    play(names.includes('LT') ? 1 : 1 / 8);
  }
  const helm = () => ['drill', 'deposit'].map((part) => store(sim.world, Controls)[part][playerOf(sim.world)]);
  for (const names of [['Right'], [], ['Right'], [], ['LT', 'RT']]) press(...names);
  expect(helm()).toEqual([1, 0]);
  press();
  play(1);
  expect(260 - left('air')).toBeGreaterThanOrEqual(40);
  expect(260 - left('air')).toBeLessThanOrEqual(60);
  for (const names of [['Left'], [], ['Left'], [], ['LT']]) press(...names);
  expect(helm()).toEqual([0, 1]);
});
