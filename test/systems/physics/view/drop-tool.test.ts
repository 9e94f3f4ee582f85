import { loadSimulation, massOf, positionOf, replay, resource, spawnBody, vec } from 'hadal';
import { expect, test } from 'vitest';
import { Views } from '../../../../systems/input/gather-views.js';
import { setPause } from '../../../../systems/input/pause.js';
import { chooseTool } from '../../../../systems/input/toolbox.js';
import { DropBody, droppedBodies, MOST_DROPPED } from '../../../../systems/physics/drop-body.js';
import { dropTool } from '../../../../systems/physics/view/drop-tool.js';
import { noticesOf } from '../../../../systems/ui/game.js';
import { ball, cube, untilAsleep } from '../../../support/bodies.js';
import { gameWithoutScreen, viewFor } from '../../../support/game-without-screen.js';

/** 8 m over a flat floor, pointing at it ahead and to the right. */
function overFloor(options = {}) {
  const terrain = { density: { type: 'plane' } };
  const game = gameWithoutScreen({
    terrain,
    spawn: [0, 8, 0],
    viewDistance: 96,
    without: ['life', 'sonar'],
    ...options,
  });
  const { sim, devices, play } = game;
  devices.pointer = { right: 0.7, up: -0.5 };
  chooseTool(sim.world, resource(sim.world, Views).tools.indexOf(dropTool));
  play(0.05);
  const button = (isDown, seconds = 0.05) => ((devices.isToolHeld = devices.wasToolPressed = isDown), play(seconds));
  const set = (...values) => values.forEach((value, n) => dropTool.settings![n].set(sim.world, value));
  const notice = () => noticesOf(sim.world).shown.value[0];
  return {
    ...game,
    button,
    set,
    notice,
    click: () => (button(true), button(false)),
    dropped: () => droppedBodies(sim.world),
  };
}

test.each([
  ['box', 'iron', 8 * 7870, 'box to drop'],
  ['sphere', 'cork', (4 / 3) * Math.PI * 240, 'ball to drop'],
  ['capsule', 'wood', (Math.PI / 4 + Math.PI / 6) * 700, 'ball to drop'],
])('a %s of %s, 2 m long, appears where its preview was', (shape, stuff, mass, ghost) => {
  const { sim, mesh, set, play, click, dropped } = overFloor();
  set(shape, 2, stuff);
  play(0.05);
  const shown = mesh(ghost).isVisible && mesh(ghost).position.asArray();
  click();
  expect(dropped().map((body) => massOf(sim.world, body))).toEqual([expect.closeTo(mass)]);
  expect(vec.distance(positionOf(sim.world, dropped()[0]), shown)).toBeLessThan(0.3);
});

test('a held button drops one above another, and they are removed again, but no other body is', () => {
  const { sim, button, set, click, dropped } = overFloor();
  button(true, 1);
  button(false);
  untilAsleep(sim);
  const places = dropped().map((body) => positionOf(sim.world, body));
  expect(places.map(([, y]) => Math.round(y))).toEqual([1, 3, 5]);
  spawnBody(sim.world, cube(vec.add(places[0], [2, 0, 0])));
  set('remove', 8);
  click();
  expect([dropped(), sim.stats().bodies]).toEqual([[], 1]);
});

test('at the limit the player is told, and can remove all; the limit is saved and replayed', async () => {
  const { sim, click, notice, dropped, play } = overFloor();
  for (let n = 0; n <= MOST_DROPPED; n++) sim.send(DropBody, ball([100 + 2 * n, 0.5, 0]));
  sim.step();
  click();
  expect([dropped().length, notice().text]).toEqual([MOST_DROPPED, expect.stringContaining(`${MOST_DROPPED}`)]);
  expect(droppedBodies((await loadSimulation(await sim.save())).world)).toHaveLength(MOST_DROPPED);
  notice().offer!.act();
  play(0.05);
  expect([sim.stats().bodies, notice().holds!()]).toEqual([0, false]);
  expect(await replay(await sim.recording())).toMatchObject({ matches: true });
});

test('nothing is dropped where it has no room, nor during a pause', () => {
  const { sim, click, notice, set, play } = overFloor({ terrain: (_x, y) => Math.abs(y - 8) - 3.5 });
  set('box', 8);
  click();
  expect([sim.stats().bodies, notice().text]).toEqual([0, expect.stringContaining('no room')]);
  set('box', 1);
  setPause(sim.world, true);
  click();
  setPause(sim.world, false);
  play(0.1);
  expect(sim.stats().bodies).toBe(0);
});

test('a world without physics has no such tool', () => {
  expect(viewFor({ without: ['physics'] }).plugins.map(({ name }) => name)).not.toContain('hadal:physicsView');
  const { sim, play } = gameWithoutScreen({ terrain: (_x, y) => -y, spawn: [0, 8, 0], without: ['physics'] });
  play(0.1);
  expect(() => sim.spawnBody(cube([0, 4, 0]))).toThrow('physics');
});
