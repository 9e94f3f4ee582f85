import { readFileSync } from 'node:fs';
import { decode } from 'fast-png';
import { createSimulation, vec, type Vec3 } from 'hadal';
import {
  box,
  carve,
  firstDifference,
  ground,
  layers,
  openWater,
  settle,
  slicePng,
  sliceText,
  steerTo,
  union,
} from 'hadal/testing';
import { expect, test } from 'vitest';

function pitOfBrine() {
  const sim = createSimulation({ terrain: carve(ground(0), box([-4, -5, -4], [4, 1, 4])), spawn: [0, 10, 0] });
  sim.pour({ liquid: 'brine', at: [0, -2, 0], volume: 98 });
  return sim;
}

test.each<[Vec3]>([[[0, 0, -80]], [[0, 0, 40]], [[0, 50, 0]], [[3, -30, 2]], [[4, 0, 0]], [[-60, 25, 10]]])(
  'steerTo reaches %j',
  (target) => {
    const sim = createSimulation({ terrain: openWater, spawn: [0, 0, 0] });
    expect(steerTo(sim, target, { within: 1 })).toBeLessThan(64 * 15);
    expect(vec.distance(sim.submarine.position, target)).toBeLessThanOrEqual(1);
  },
);

test('a wall stops steerTo, which says where, unless it drills', () => {
  const sim = createSimulation({ terrain: union(ground(-20), box([-50, -50, -20], [50, 50, -15])), spawn: [0, 0, 0] });
  expect(() => steerTo(sim, [0, 0, -40], { maxTicks: 400 })).toThrow(/is at \(0\.0, 0\.0, -13\.\d\).*#.@/s);
  steerTo(sim, [0, 0, -40], { drill: true });
});

test('settle says how much still moves', () => {
  expect(() => settle(pitOfBrine(), { maxTicks: 2 })).toThrow(/after 2 ticks, \d+ cells/);
});

test('settled brine fills two layers of a 7 m pit, as the guide draws it', () => {
  const sim = pitOfBrine();
  settle(sim);
  const [, drawn] = /```text\n(.*?)\n```/s.exec(
    readFileSync(new URL('../../../docs/testing.md', import.meta.url), 'utf8'),
  )!;
  expect(sliceText(sim, { center: [0, -2, 0], width: 15, height: 7 })).toBe(drawn);
});

test('a plan shows layers as they were drawn, in text and as a PNG', () => {
  const sim = createSimulation({ terrain: layers(['### ### ###', '#.. .#. ##.'], [10, 0, 20]), spawn: [0, 0, 0] });
  const options = { plane: 'xz', center: [11, 1, 21], width: 3, height: 3 } as const;
  expect(sliceText(sim, options).split('\n').slice(0, 4)).toEqual([
    'x 10 to 12 across, z 20 to 22 down, at y 1',
    '#..',
    '.#.',
    '##.',
  ]);
  const { width, height, data } = decode(slicePng(sim, options));
  const redAt = (column: number, row: number) => data[3 * 8 * (column + row * width)];
  expect([width, height]).toEqual([24, 24]);
  expect(redAt(1, 2)).toBe(redAt(0, 0));
  expect(redAt(2, 1)).not.toBe(redAt(0, 0));
});

test('faulty scenes are refused', () => {
  expect(() => layers(['#o#'])).toThrow('"#" for rock');
  expect(() => box([0, 0, 0], [1, -1, 1])).toThrow('max');
});

test('firstDifference finds nothing between equal worlds, and the control that parts them', () => {
  const [a, b] = [0, 1].map(() => createSimulation({ terrain: openWater, spawn: [0, 0, 0] }));
  expect(firstDifference(a, b)).toBeUndefined();
  b.control({ lift: 1 });
  for (const sim of [a, b]) sim.step();
  expect(firstDifference(a, b)).toMatchObject({ component: 'controls', field: 'lift', entity: 1 });
});
