import { expect, test } from 'vitest';
import { resource } from '../../../src/ecs/index.js';
import { Views } from '../../../systems/input/gather-views.js';
import type { ViewPlugin } from '../../../systems/input/view-plugin.js';
import { chooseTool } from '../../../systems/input/toolbox.js';
import { gameWithoutScreen, openWater, viewFor } from '../../support/game-without-screen.js';

function withCounter() {
  const counts = { presses: 0, applications: 0 };
  function press() {
    counts.presses++;
    return () => counts.applications++;
  }
  const plugin: ViewPlugin = { name: 'counter', view: { tools: [{ name: 'count', label: 'Count', press }] } };
  const game = gameWithoutScreen({ ...openWater, plugins: [plugin] });
  chooseTool(
    game.sim.world,
    resource(game.sim.world, Views).tools.findIndex(({ name }) => name === 'count'),
  );
  Object.assign(game.devices, { pointer: { right: 0, up: 0 }, wasToolPressed: true });
  return { ...game, counts };
}

test.each([4, 16, 128])("a plugin's held tool is applied 22 times in 2 s at %i frames a second", (rate) => {
  const { sim, devices, counts } = withCounter();
  devices.isToolHeld = true;
  for (let frame = 0; frame < 2 * rate; frame++) sim.frame(1 / rate);
  sim.frame(0);
  expect(counts).toEqual({ presses: 1, applications: 22 });
});

test('a click shorter than a frame applies the tool once', () => {
  const { play, counts } = withCounter();
  play(0.5);
  expect(counts).toEqual({ presses: 1, applications: 1 });
});

test('debris flies from carved rock and settles, and none comes from water', () => {
  const { sim, mesh, play } = gameWithoutScreen({ terrain: (_x, y) => -y - 4, spawn: [0, 0, 0] });
  const isShownAfter = (seconds: number) => (play(seconds), mesh('debris')?.isVisible ?? false);
  sim.edit({ tool: 'carve', center: [0, 8, 0], radius: 3 });
  expect(isShownAfter(0.1)).toBe(false);
  sim.edit({ tool: 'carve', center: [0, -8, 0], radius: 3 });
  expect([isShownAfter(0.1), isShownAfter(2)]).toEqual([true, false]);
});

test('a faulty view half is refused by name', () => {
  const gather = (view: object) => () => viewFor({ plugins: [{ name: 'mine', view }] });
  expect(gather({ tool: [] })).toThrow(/plugin "mine": view.tool is unknown.*did you mean "tools"/);
  expect(gather({ panels: [{ name: 'map' }] })).toThrow('view.panels[0].create is missing; expected a function');
  expect(gather({ keys: [{ codes: ['KeyW'], label: 'Warp' }] })).toThrow(
    '"KeyW" is already taken by plugin "hadal:submarineView"',
  );
  expect(gather({ tools: [{ name: 'carve', label: 'Carve' }] })).toThrow('already taken by plugin "hadal:editsView"');
});
