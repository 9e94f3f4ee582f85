import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CommandQueue } from '../../../src/ecs/commands.js';
import { resource } from '../../../src/ecs/index.js';
import { distance } from '../../../src/math/vector.js';
import { readGamepads, withoutDeadZone } from '../../../systems/input/gamepad.js';
import { controlsFor } from '../../../systems/input/key-names.js';
import { rebind, withKeymap, type Keymap } from '../../../systems/input/keymap.js';
import { createMenuReader, MENU_BUTTONS } from '../../../systems/input/menu-pad.js';
import { PAD_BUTTONS, type PadButton } from '../../../systems/input/pad-buttons.js';
import { prefer, readPreferences } from '../../../systems/input/preferences.js';
import { steeringBindings } from '../../../systems/submarine/view/plugin.js';
import { gameWithoutScreen, openWater } from '../../support/game-without-screen.js';

const pad = (axes: number[], ...down: PadButton[]) => ({
  mapping: 'standard' as const,
  axes,
  buttons: PAD_BUTTONS.map((name) => ({ pressed: down.includes(name) })),
});
const CENTRED = [0, 0, 0, 0];
const codesWith = (keymap: Keymap) => withKeymap(steeringBindings, keymap).map(({ codes }) => codes);

function pilot() {
  const game = gameWithoutScreen(openWater);
  /** The commands that one frame sends with these pads connected. A tick then applies them. */
  function sent(...pads: Parameters<typeof readGamepads>[1]) {
    readGamepads(game.devices, pads);
    game.sim.frame(0);
    const payloads = resource(game.sim.world, CommandQueue).map(({ input }) => input);
    game.sim.step(1);
    return payloads;
  }
  return { ...game, world: game.sim.world, sent };
}

test('the dead zone is round, and the output rises from its edge to 1 at the rim', () => {
  expect(withoutDeadZone(0.12, 0.12)).toEqual({ right: 0, up: 0 });
  expect(withoutDeadZone(NaN, 0)).toEqual({ right: 0, up: 0 });
  expect(withoutDeadZone(0.19, 0).right).toBeCloseTo(0.012);
  expect(Math.hypot(...Object.values(withoutDeadZone(1, -1)))).toBeCloseTo(1);
});

test('a stick steers in steps of 1/16, a trembling thumb sends nothing, and unplugging lets go', () => {
  const { sent } = pilot();
  expect(sent(null, pad([0.1, -0.1, 0.1, 0]), { ...pad([1, 1, 1, 1]), mapping: '' })).toEqual([]);
  // 0.6156 lies on the boundary between steps 8 and 9.
  expect(sent(pad([0, -0.61, 0, 0], 'RT'))).toEqual([{ throttle: 8 / 16 }, { drill: true }]);
  for (const tremble of [0.62, 0.61, 0.625]) expect(sent(pad([0, -tremble, 0, 0], 'RT'))).toEqual([]);
  expect(sent()).toEqual([{ throttle: 0 }, { drill: false }]);
});

test('a menu ignores what was down as it opened, takes A once, and repeats a held direction', () => {
  const read = createMenuReader();
  const hold = (held: ReturnType<typeof pad>, frames: number) =>
    Array.from({ length: frames }, () => read([null, held], 1 / 64)).flat();
  expect(hold(pad([0, -1, 0, 0], 'A'), 64)).toEqual([]);
  expect(hold(pad([0.3, 0, 1, 0]), 1)).toEqual([]);
  expect(hold(pad(CENTRED, 'A'), 64)).toEqual(['A']);
  expect(hold(pad([0.4, 0.9, 0, 0]), 20)).toEqual(['Down']);
  // At once, after 0.4 s, and every 0.12 s from then.
  expect(hold(pad(CENTRED, 'Left'), 64)).toEqual(Array(6).fill('Left'));
});

test('an open menu keeps the sticks and its buttons from the game, even the one that closes it', () => {
  const { devices, sent } = pilot();
  const held = pad([0, -1, 0, 0], 'A', 'Y');
  readGamepads(devices, [held], MENU_BUTTONS);
  expect([devices.presses, devices.padSticks]).toEqual([['PadY'], {}]);
  expect(sent(held)).toEqual([{ throttle: 1 }]);
});

test('invert and sensitivity apply to the mouse and the sticks, and not to keys', () => {
  const { world, devices, sent } = pilot();
  prefer(world, { invertPitch: true, sensitivity: 2 });
  Object.assign(devices, { mouseX: 15, mouseY: 15 });
  expect(sent()).toEqual([{ yaw: 0.5 }, { pitch: 0.5 }]);
  Object.assign(devices, { mouseX: 0, mouseY: 0 });
  expect(sent(pad([0, 0, 0, -0.385]))).toEqual([{ yaw: 0 }, { pitch: -0.5 }]);
  devices.held.add('ArrowUp');
  expect(sent()).toEqual([{ pitch: 1 }]);
});

test('Start pauses once however long it is held, lets go of everything, and goes on at the next press', () => {
  const { sim, devices, sent, play } = pilot();
  devices.held.add('KeyW');
  expect(sent()).toEqual([{ throttle: 1 }]);
  expect(sent(pad(CENTRED, 'Start'))).toEqual([{ throttle: 0 }]);
  expect(sent(pad([1, 0, 0, 0], 'Start', 'A', 'RT'))).toEqual([]);
  const { tick } = sim;
  play(0.2);
  expect([sim.paused, sim.tick]).toEqual([true, tick]);
  sent(pad(CENTRED));
  expect(sent(pad(CENTRED, 'Start'))).toEqual([]);
  expect(sim.paused).toBe(false);
});

test('taking a key that is in use exchanges the two, and a mouse button stays', () => {
  const { keymap, displaced } = rebind(steeringBindings, {}, 8, 0, 'KeyW');
  expect([codesWith(keymap)[8], codesWith(keymap)[0], displaced]).toEqual([['KeyW', 'Mouse0'], ['Space'], 0]);
  expect(codesWith(rebind(steeringBindings, {}, 2, 0).keymap)[2]).toEqual(['ArrowLeft']);
});

test('after any rebinding the action has the key, and no key has two actions', () => {
  const key = fc.constantFrom('KeyW', 'KeyA', 'ArrowLeft', 'Space', 'KeyJ');
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(9), fc.nat(1), key)), (changes) => {
      let keymap: Keymap = {};
      for (const [place, slot, code] of changes) {
        ({ keymap } = rebind(steeringBindings, keymap, place, slot, code));
        expect(codesWith(keymap)[place]).toContain(code);
        expect(new Set(codesWith(keymap).flat()).size).toBe(codesWith(keymap).flat().length);
      }
    }),
  );
});

test("a plugin's key can be rebound, and its name follows the keymap and the device", () => {
  let presses = 0;
  const keys = [{ codes: ['KeyJ'], label: 'Honk', pad: 'L3' as const, press: () => void presses++ }];
  const { sim, devices } = gameWithoutScreen({ ...openWater, plugins: [{ name: 'horn', view: { keys } }] });
  prefer(sim.world, { keys: { 'Honk/KeyJ': ['KeyW', 'Escape'] } });
  devices.presses.push('KeyJ', 'KeyW');
  sim.frame(0);
  expect([presses, controlsFor(sim.world, 'Honk'), controlsFor(sim.world, 'Ahead')]).toEqual([1, ['W'], []]);
  expect(keys[0].codes).toEqual(['KeyJ']);
  devices.latest = 'gamepad';
  expect(controlsFor(sim.world, 'Honk')).toEqual(['L3']);
});

test('damaged preferences fall back one field at a time, and nothing makes them throw', () => {
  const stored = { volume: 9, muted: true, camera: 'drone', keys: { a: 1 }, sensitivity: null };
  expect(readPreferences(stored)).toEqual({ ...readPreferences({}), muted: true });
  fc.assert(fc.property(fc.anything(), (junk) => codesWith(readPreferences(junk).keys).length === 10));
});

test('the camera key moves the eye into the hull, and back', () => {
  const { sim, stage, devices, play } = pilot();
  for (const [metres, showsHull] of [[0.8, false] as const, [9, true] as const]) {
    devices.presses.push('KeyC');
    play(0.1);
    expect(distance(stage.camera.position.asArray(), sim.submarine.position)).toBeCloseTo(metres, 1);
    expect(stage.scene.getMeshByName('submarine')!.isEnabled()).toBe(showsHull);
  }
});
