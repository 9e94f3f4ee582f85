import { expect, test } from 'vitest';
import { importModel } from '../../../../app/page/import-model.js';
import { resource } from '../../../../src/ecs/index.js';
import { maxOf, type Slider } from '../../../../systems/input/view-plugin.js';
import { stampSettings } from '../../../../systems/edits/view/stamp-settings.js';
import { Views } from '../../../../systems/input/gather-views.js';
import { setPause } from '../../../../systems/input/pause.js';
import { chooseTool, chosenTool } from '../../../../systems/input/toolbox.js';
import { noticesOf } from '../../../../systems/ui/game.js';
import { hearAsGuest } from '../../../support/hear-as-guest.js';
import { gameWithoutScreen } from '../../../support/game-without-screen.js';
import { binaryStl, box } from '../../../support/models.js';
import { until } from '../../../support/until.js';

/** 8 m over a flat floor, pointing at it ahead. */
function overFloor(options = {}) {
  const game = gameWithoutScreen({ terrain: (_x, y) => -y, spawn: [0, 8, 0], viewDistance: 96, ...options });
  const { sim, devices, play } = game;
  devices.pointer = { right: 0, up: -0.4 };
  play(0.05);
  const choose = (label) =>
    chooseTool(
      sim.world,
      resource(sim.world, Views).tools.findIndex((tool) => tool.label === label),
    );
  const button = (isDown) => ((devices.isToolHeld = devices.wasToolPressed = isDown), play(0.05));
  const click = () => (button(true), button(false));
  const told = () =>
    noticesOf(sim.world)
      .shown.value.map(({ text }) => text)
      .join();
  return { ...game, choose, button, click, told, settings: stampSettings(sim.world) };
}

/** In STL's axes, z up: a long low arm along x, with a post on its end. */
const bracket = new File([binaryStl([...box([0, 0, 0], [12, 2, 2]), ...box([10, 0, 0], [12, 2, 6])])], 'bracket.stl');

test('a model lands where its preview is, when the button comes up, as one stroke', async () => {
  const { sim, mesh, button, settings, told } = overFloor();
  await importModel(sim, bracket);
  expect(told()).toContain('bracket.stl');
  Object.assign(settings, { turn: 45, tilt: 15, height: 100 });
  button(true);
  expect(sim.stats().edits).toBe(0);
  const ghost = mesh('stamp');
  const [matrix, points] = [ghost.computeWorldMatrix(true).clone().m, ghost.getVerticesData('position')!];
  const inWorld = (at) =>
    [0, 1, 2].map(
      (axis) => matrix[12 + axis] + [0, 1, 2].reduce((sum, n) => sum + matrix[4 * n + axis] * points[at + n], 0),
    );
  button(false);
  expect(sim.stats().undoDepth).toBe(1);
  expect(told()).toBe('');
  for (let at = 0; at < points.length; at += 3 * 37) {
    if (inWorld(at)[1] > 1) expect(Math.abs(sim.density(...inWorld(at)))).toBeLessThan(0.6);
  }
});

test('a copy goes to the Stamp tool with its materials, and can be cut', async () => {
  const { sim, choose, click, settings, mesh, devices, play } = overFloor();
  sim.edit({ tool: 'paint', center: [0, 0, -30], radius: 40, material: 'gold' });
  choose('Copy');
  click();
  await until(() => chosenTool(sim.world)!.label === 'Stamp');
  devices.pointer = { right: 0.3, up: -0.4 };
  settings.height = 100;
  play(0.05);
  const [x, , z] = mesh('stamp').position.asArray();
  click();
  expect(sim.raycast([x, 20, z], [0, -1, 0])).toMatchObject({ material: 'gold', distance: expect.closeTo(14, 1) });
  sim.undo();
  Object.assign(settings, { mode: 'cut', height: 60 });
  click();
  expect(sim.raycast([x, 20, z], [0, -1, 0])!.distance).toBeCloseTo(25, 1);
  choose('Pilot');
  play(0.05);
  expect(mesh('stamp').isVisible).toBe(false);
});

test('nothing is stamped without a volume, on the submarine, or by a press that a pause cuts short', async () => {
  const { sim, choose, click, button, settings, told } = overFloor();
  choose('Stamp');
  click();
  expect(told()).toContain('nothing to stamp');
  await importModel(sim, new File([binaryStl(box([0, 0, 0], [4, 4, 1]))], 'slab.stl'));
  button(true);
  setPause(sim.world, true);
  button(false);
  setPause(sim.world, false);
  settings.size = 192;
  click();
  expect(told()).toContain('bury the submarine');
  expect(sim.stats().edits).toBe(0);
});

test('a refused file leaves the tool as it was', async () => {
  const { sim } = overFloor();
  await expect(importModel(sim, new File(['v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3'], 'leaf.obj'))).rejects.toThrow(
    'no inside',
  );
  expect(chosenTool(sim.world)!.label).toBe('Pilot');
});

test('the brushes offer all of a world’s materials, and plugins’ tools keep the last digits', () => {
  const materials = Array.from({ length: 200 }, (_, n) => ({ name: `ore ${n}` }));
  const { sim, choose, click } = overFloor({
    plugins: [{ name: 'ores', materials, view: { tools: [{ name: 'pick', label: 'Pick' }] } }],
  });
  expect(
    resource(sim.world, Views)
      .tools.filter(({ standsInFor }) => !standsInFor)
      .slice(7)
      .map(({ label }) => label),
  ).toEqual(['Pour', 'Pick', 'Pump', 'Copy', 'Stamp', 'Drop']);
  choose('Paint');
  const material = chosenTool(sim.world)!.settings!.at(-1);
  material.set(sim.world, material.choices(sim.world).at(-1).name);
  click();
  expect(Array.from({ length: 60 }, (_, z) => sim.materialAt(0, -0.5, -z))).toContain('ore 199');
});

test('a guest is offered no larger copy or stamp than its host allows, however that is turned', async () => {
  const { sim, choose, click, settings } = overFloor();
  const size = () => chosenTool(sim.world)!.settings!.find(({ label }) => label === 'Size') as Slider;
  choose('Copy');
  expect(maxOf(sim.world, size())).toBe(64);
  const refusals = hearAsGuest(sim.world);
  expect((settings.copySize = maxOf(sim.world, size()))).toBe(40);
  click();
  await until(() => chosenTool(sim.world)!.label === 'Stamp');
  const sizes = [0, 45].map((turn) => {
    Object.assign(settings, { mode: 'cut', turn, tilt: turn });
    click();
    return [size().get(sim.world), maxOf(sim.world, size())];
  });
  expect(sizes).toEqual([
    [40, 40],
    [24, 24],
  ]);
  expect([refusals, sim.stats().edits]).toEqual([[], 2]);
});
