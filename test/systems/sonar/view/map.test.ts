import { expect, onTestFinished, test } from 'vitest';
import { createSimulation, type SimulationOptions } from '../../../../app/index.js';
import { playerOf } from '../../../../components/player.js';
import { Sonar } from '../../../../components/sonar.js';
import { store } from '../../../../src/ecs/index.js';
import { CLEAR, depthBands, HIDDEN, UNSOUNDED, VEILED } from '../../../../src/sonar/slice-fog.js';
import { SLICE_CELLS } from '../../../../src/sonar/slice.js';
import type { FlatMesh } from '../../../../src/squares/marching-squares.js';
import { prefer } from '../../../../systems/input/preferences.js';
import { followSticks } from '../../../../systems/sonar/view/panel/gestures.js';
import { MapNavigator } from '../../../../systems/sonar/view/panel/navigator.js';
import { bridgeGaps, WIDEST_GAP } from '../../../../systems/sonar/view/bridge-gaps.js';
import { createSurveyor, type Survey } from '../../../../systems/sonar/view/survey.js';
import { gatherSymbols } from '../../../../systems/sonar/view/symbols.js';
import { areaOf, toPixels } from '../../../../systems/sonar/view/viewport.js';
import { gameWithoutScreen, openWater } from '../../../support/game-without-screen.js';

const VIEWPORT = { x: 0, y: 0, z: 0, span: 140, isChart: false, width: 100, height: 100 };

/** An upright shaft of radius 20 m around the origin, where four chunks meet, with a floor at y = -6. */
const shaft = (x: number, y: number, z: number) => Math.max(Math.sqrt(x * x + z * z) - 20, -6 - y);

function explore(options: SimulationOptions = { terrain: shaft }) {
  const sim = createSimulation({ spawn: [0, 0, 0], ...options });
  onTestFinished(() => sim.dispose());
  sim.ping();
  sim.step(128);
  const surveyor = createSurveyor(sim.world);
  /** Undefined if nothing has changed since the last. */
  async function survey(view: Partial<typeof VIEWPORT> = {}): Promise<Survey | undefined> {
    surveyor.begin(areaOf({ ...VIEWPORT, ...view }));
    for (let turn = 0; turn < 20; turn++) {
      const found = surveyor.advance(Infinity);
      if (found) return found;
      await new Promise(setImmediate);
    }
    return undefined;
  }
  return { sim, survey };
}

function areaOfMesh({ positions, indices }: FlatMesh): number {
  let twice = 0;
  for (let at = 0; at < indices.length; at++) {
    const [from, to] = [2 * indices[at], 2 * indices[at % 3 === 2 ? at - 2 : at + 1]];
    twice += positions[from] * positions[to + 1] - positions[to] * positions[from + 1];
  }
  return twice / 2;
}

const openArea = ({ slices, area }: Survey) =>
  slices.reduce((sum, { rock }) => sum + (SLICE_CELLS * SLICE_CELLS - areaOfMesh(rock)) * area.stride * area.stride, 0);

test.each([140, 500, 1000])('four chunks of a map %i m wide add up to the circle of a shaft', async (span) => {
  const found = (await explore().survey({ span }))!;
  expect(found.slices).toHaveLength(4);
  expect(openArea(found) / (Math.PI * 400)).toBeCloseTo(1, 1);
});

test('neighbouring chunks have their outlines cross the border at the same points', async () => {
  const { slices } = (await explore({ terrain: (x, y, z) => shaft(x - 0.3, y, z - 0.4) }).survey())!;
  const crossings = (chunkX: number, edge: number) => {
    const { rock } = slices.find(({ block: { grid } }) => grid.origin[0] === chunkX && grid.origin[2] === 0)!;
    return [...rock.positions].filter((z, at) => at % 2 === 1 && rock.positions[at - 1] === edge && z % 1 !== 0);
  };
  expect(crossings(0, 0)).toHaveLength(1);
  expect(crossings(0, 0)).toEqual(crossings(-SLICE_CELLS, SLICE_CELLS));
});

test('digging slices only its own chunk again, and undo restores it', async () => {
  const { sim, survey } = explore();
  const before = (await survey())!;
  expect(await survey()).toBeUndefined();
  sim.edit({ tool: 'carve', center: [30, 0, 30], radius: 5 });
  sim.step(1);
  const dug = (await survey())!;
  expect((openArea(dug) - openArea(before)) / (Math.PI * 25)).toBeCloseTo(1, 1);
  expect(dug.slices.filter((slice) => !before.slices.includes(slice))).toHaveLength(1);
  sim.undo();
  sim.step(1);
  expect(openArea((await survey())!)).toBeCloseTo(openArea(before));
});

test('a pool shows in a slice through it, and not in one above it', async () => {
  const { sim, survey } = explore({ terrain: (x, y, z) => shaft(4 * x, y, 4 * z) });
  sim.pour({ liquid: 'brine', at: [0, -4, 0], volume: 200 });
  sim.step(640);
  const pools = async (y: number) => (await survey({ y }))!.slices.flatMap(({ liquids }) => liquids);
  const wet = (await pools(-5)).reduce((sum, { mesh }) => sum + areaOfMesh(mesh), 0);
  expect(wet).toBeGreaterThan(Math.PI * 4.5 * 4.5);
  expect(wet).toBeLessThan(Math.PI * 6 * 6);
  expect(await pools(0)).toEqual([]);
});

test('the cover agrees with fogAt, and nothing is sliced where nothing is explored', async () => {
  const { sim, survey } = explore({ ...openWater, spawn: [-9, 0, -21] });
  sim.step(512);
  const { area, cover } = (await survey())!;
  const covers = { visible: CLEAR, explored: VEILED, unexplored: HIDDEN };
  const expected = cover.map(
    (_, at) => covers[sim.fogAt(4 * (area.x + (at % area.columns)), 0, 4 * (area.z + Math.floor(at / area.columns)))],
  );
  expect(cover).toEqual(expected);
  expect(new Set(cover).size).toBe(3);
  expect((await survey({ x: 5000 }))!.slices).toEqual([]);
});

test('a symbol under fog shows only if it asks to', () => {
  const symbols = [
    { position: [5, 0, 0], colour: '#FFFFFF' },
    { position: [50, 0, 0], colour: '#FFFFFF', throughFog: true },
    { position: [50, 0, 0], colour: '#FFFFFF' },
  ] as const;
  expect(gatherSymbols(explore().sim.world, [() => symbols], VIEWPORT)).toEqual(symbols.slice(0, 2));
});

test('depth bands rise from 1, take in what lies beyond them, and leave unsounded ground out', () => {
  const soundings = Int32Array.of(UNSOUNDED, -99, -5, -4, 99);
  expect([...depthBands(soundings, { lowest: -10, metres: 6, count: 3 })]).toEqual([0, 1, 1, 2, 3]);
});

test.each([
  { throttle: 1, isOn: true, pings: true },
  { throttle: 1, isOn: false, pings: false },
  { throttle: 0, isOn: true, pings: false },
])('with throttle $throttle and auto ping $isOn, pinging is $pings', ({ throttle, isOn, pings }) => {
  const { sim, play } = gameWithoutScreen(openWater);
  prefer(sim.world, { autoPing: isOn });
  sim.control({ throttle });
  play(1);
  expect(store(sim.world, Sonar).ping[playerOf(sim.world)] !== undefined).toBe(pings);
});

test('the chart bridges a hole in a slope exactly, and leaves a wide gap and the unsounded rim alone', () => {
  const columns = 9 + WIDEST_GAP;
  const grid = (isSounded: (x: number, z: number) => boolean) =>
    Int32Array.from({ length: columns * 6 }, (_, at) => {
      const [x, z] = [at % columns, Math.floor(at / columns)];
      return isSounded(x, z) ? 2 * x - 3 * z - 40 : UNSOUNDED;
    });
  const isSurveyed = (x: number, z: number) => z > 0 && (x < 7 || x === columns - 1);
  const isHole = (x: number, z: number) => x >= 2 && x <= 4 && z >= 2 && z <= 3;
  expect(
    bridgeGaps(
      grid((x, z) => isSurveyed(x, z) && !isHole(x, z)),
      columns,
    ),
  ).toEqual(grid(isSurveyed));
});

test('a pinch keeps the ground under both fingers, and stops at the nearest zoom', () => {
  const map = new MapNavigator({ width: 400, height: 300 });
  const from = [
    [100, 100],
    [180, 160],
  ] as const;
  const to = [
    [60, 40],
    [220, 160],
  ] as const;
  const places = from.map((point) => map.placeAt(point));
  map.drag(from, to);
  expect(map.view.span).toBe(140);
  expect(places.map(([x, , z]) => toPixels(map.viewport, x, z).map(Math.round))).toEqual(to);
  for (let pinch = 0; pinch < 9; pinch++) map.drag(from, to);
  map.drag(from, [to[0], to[0]]);
  expect(map.view.span).toBe(48);
});

test('a stick pushed up and right pans north-east, and the other, pushed up, zooms in', () => {
  const map = new MapNavigator({ width: 400, height: 300 });
  const { span } = map.view;
  followSticks(map, { move: { right: 0.6, up: 0.8 }, look: { right: 0, up: 1 } }, 0.1);
  expect([map.view.x, map.view.z, map.view.span - span].map(Math.sign)).toEqual([1, -1, -1]);
});
