import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createSimulation, defineNode, loadSimulation } from '../../../app/index.js';

const mask = (x, y) => (y < 0 ? 1 : 0);
const inFarCave = (x, y, z) => Math.abs(x - 90_000) < 9 && Math.abs(y) < 9 && Math.abs(z) < 9;
const spawn = [90_000, 0, 0];

test.each([
  ['1 or 0', { terrain: mask }],
  ['true or false', { terrain: (x, y) => y < 0 }],
  ['only true', { terrain: () => true }],
  ['kinds of block', { terrain: (x, y) => (y > 0 ? 0 : y > -4 ? 2 : 3) }],
  ['a depth cut off at 0', { terrain: (x, y) => Math.max(0, -y) }],
  ['1 in a small far place', { terrain: (x, y, z) => +inFarCave(x, y, z) }],
  ['0 only where the dive begins', { terrain: (x, y, z) => +!inFarCave(x, y, z), spawn }],
  [
    '1 or 0 from a node',
    {
      terrain: { density: { type: 'mask' } },
      plugins: [{ name: 'masks', nodes: [defineNode({ name: 'mask', parameters: {}, density: () => mask })] }],
    },
  ],
])('a density of %s is refused, with the cure', (_, options) => {
  expect(() => createSimulation(options)).toThrow('below 0 in water and above 0 in rock, as in isRock ? 1 : -1');
});

test.each([
  ['all solid', { terrain: () => 1 }],
  ['solid by recipe', { terrain: { density: 0 } }],
  ['solid, touching 0 at one point', { terrain: (x, y, z) => x * x + y * y + z * z }],
  ['0 for rock and -1 for water', { terrain: (x, y) => mask(x, y) - 1 }],
  ['solid but for a far cave', { terrain: (x, y, z) => -inFarCave(x, y, z), spawn }],
])('a world that is %s stands', (_, options) => {
  expect(createSimulation(options).density(0, -100, 0)).toBeGreaterThanOrEqual(0);
});

test('a save that 0.1.0 made of a mask opens, as solid as it was', async () => {
  const sim = await loadSimulation(readFileSync('test/fixtures/mask-0.1.0.hadal'), { terrain: mask });
  expect([sim.tick, sim.density(0, 100, 0), sim.density(0, -100, 0)]).toEqual([5, 0, 1]);
});
