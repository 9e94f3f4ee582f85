import { attach, defineComponent, despawn, detach, positionOf, setPosition, spawnBody, tether, vec } from 'hadal';
import { CreateBox, defineVisual, Vector3 } from 'hadal/game';
import { expect, test, vi } from 'vitest';
import { axesOf } from '../../../../src/math/rotation.js';
import { ball, cube, untilAsleep } from '../../../support/bodies.js';
import { gameWithoutScreen } from '../../../support/game-without-screen.js';

const FAR = 6e6;
const Own = defineComponent({ name: 'own', fields: {} });
const visual = defineVisual({ component: Own, create: ({ scene }) => ({ node: CreateBox('own', {}, scene) }) });

function game() {
  const { sim, stage, mesh } = gameWithoutScreen({
    terrain: { density: { type: 'plane' } },
    spawn: [FAR, 30, 0],
    viewDistance: 96,
    without: ['life', 'expedition', 'sonar'],
    plugins: [{ name: 'own', components: [Own], view: { visuals: [visual] } }],
  });
  /** What the shader is given, with places in the world. */
  function drawn(name: string) {
    const { forcedInstanceCount, isVisible, position } = mesh(name) ?? {};
    return Array.from({ length: isVisible ? forcedInstanceCount : 0 }, (_, n) => {
      const data = [
        ...mesh(name)
          .getVertexBuffer('placement')
          .getData()
          .subarray(12 * n, 12 * n + 12),
      ];
      const at = vec.add(position.asArray(), data.slice(0, 3));
      return { at, radius: data[3], turn: data.slice(4, 8), half: data.slice(8, 11), colour: data[11] };
    });
  }
  return { sim, world: sim.world, stage, mesh, drawn };
}

const near = (values, digits = 4) => values.map((value) => expect.closeTo(value, digits));

test('a thousand boxes of every size and colour are one mesh', () => {
  const { sim, world, drawn } = game();
  for (let n = 0; n < 1000; n++) {
    const colour = `#${(n * 16_001).toString(16).padStart(6, '0')}`;
    spawnBody(world, { shape: 'box', at: [FAR + (n % 32), 20, n >> 5], size: [0.5, 0.25 + n / 2000, 0.5], colour });
  }
  sim.frame(0);
  expect(drawn('box bodies').map(({ colour, half }) => [colour, half[1]])).toEqual(
    Array.from({ length: 1000 }, (_, n) => [n * 16_001, Math.fround(0.125 + n / 4000)]),
  );
});

test('a body is placed and turned between ticks, 6,000 km out', () => {
  const { sim, world, drawn } = game();
  spawnBody(world, ball([FAR, 20, 0], { density: 1025, drag: 0, velocity: [6.4, 0, 0], spin: [0, 0, 6.4] }));
  sim.frame(2.5 / 64);
  const [{ at, turn, radius, half }] = drawn('round bodies');
  expect([...at, radius, ...half]).toEqual(near([FAR + 0.15, 20, 0, 0.5, 0, 0, 0], 3));
  expect(turn).toEqual(near([0, 0, Math.sin(0.075), Math.cos(0.075)], 3));
});

test('what is drawn follows bodies that sleep, wake, go and gain a visual; sleepers are not sent again', () => {
  const { sim, world, drawn, stage } = game();
  const bodies = Array.from({ length: 6 }, (_, n) => spawnBody(world, cube([FAR + 3 * n, 0.5, 0])));
  const expectDrawn = (...shown) => {
    sim.frame(0);
    const places = drawn('box bodies').map(({ at }) => at);
    expect(places.sort((a, b) => a[0] - b[0])).toEqual(shown.map((n) => near(positionOf(world, bodies[n]), 2)));
  };
  expectDrawn(0, 1, 2, 3, 4, 5);
  untilAsleep(sim);
  expectDrawn(0, 1, 2, 3, 4, 5);
  const sent = vi.spyOn(stage.scene.getEngine(), 'updateDynamicVertexBuffer');
  expectDrawn(0, 1, 2, 3, 4, 5);
  expect(sent.mock.calls.filter(([, data]) => [...(data as Float32Array)].includes(0xc8873f))).toEqual([]);
  despawn(world, bodies[1]);
  attach(world, bodies[3], Own);
  setPosition(world, [FAR + 40, 0.5, 0], bodies[0]);
  sim.step();
  expectDrawn(2, 4, 5, 0);
  detach(world, bodies[3], Own);
  despawn(world, bodies[5]);
  expectDrawn(2, 3, 4, 0);
  sim.teleport([0, 30, 0]);
  sim.step();
  expectDrawn();
  sim.teleport([FAR, 30, 0]);
  sim.step();
  expectDrawn(2, 3, 4, 0);
});

test("a body's own visual gets its whole orientation", () => {
  const { sim, world, mesh } = game();
  attach(world, spawnBody(world, cube([FAR, 20, 0], { rotation: [2, -0.7, 1.1] })), Own);
  sim.frame(0);
  const axes = [new Vector3(1, 0, 0), new Vector3(0, 1, 0), new Vector3(0, 0, 1)];
  expect(axes.map((axis) => mesh('own').getDirection(axis).asArray())).toEqual(
    axesOf([2, -0.7, 1.1]).map((axis) => near(axis)),
  );
});

test('a slack tether sags to its length, and lies on the floor', () => {
  const { sim, world, drawn } = game();
  const high = tether(world, spawnBody(world, ball([FAR, 20, 0])), [FAR + 10, 20, 0], { length: 12 });
  sim.frame(0);
  expect(drawn('tethers').reduce((sum, { half }) => sum + 2 * half[1], 0) / 12).toBeCloseTo(1, 1);
  expect(Math.min(...drawn('tethers').map(({ at }) => at[1]))).toBeLessThan(18);
  despawn(world, high);
  tether(world, spawnBody(world, ball([FAR, 0.5, 0])), [FAR + 10, 0.5, 0], { length: 20 });
  sim.frame(0);
  expect(Math.min(...drawn('tethers').map(({ at }) => at[1]))).toBeCloseTo(0.05, 1);
});

test('strikes on the rock raise silt, which is limited and clears', () => {
  const { sim, world, drawn } = game();
  for (let n = 0; n < 60; n++) spawnBody(world, cube([FAR + 2 * (n % 8), 1 + n / 20, 2 * (n >> 3)]));
  const counts = Array.from({ length: 80 }, () => (sim.frame(0.1), drawn('silt').length));
  expect([counts[0], Math.max(...counts), counts.at(-1)]).toEqual([0, 64, 0]);
});
