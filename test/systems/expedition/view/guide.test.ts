import { expect, test } from 'vitest';
import { promptFor } from '../../../../systems/expedition/view/prompts.js';
import { ChooseMode, Expedition, gamePlugins, resource } from '../../../../app/index.js';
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
    const shown = promptFor(sim.world).flatMap((part) => (typeof part === 'string' ? [] : part.at(choice)));
    devices.held = new Set(codes.filter((code) => shown.includes(keyName(code))));
    devices.presses.push(...devices.held);
    // The player looks again after 3/8 s.
    for (let frame = 0; frame < 3; frame++) sim.frame(1 / 8);
  }
  expect(logbook.map(({ name }) => name)).toEqual(['bell']);
});
