import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import * as z from 'zod';
import { createSimulation, defineNode, loadSimulation, presets, readRecipe } from '../../../app/index.js';
import { recipeJsonSchema } from '../../../src/terrain/recipe-json-schema.js';
import { hadal, scratchFolder } from './harness.js';

test('comments, trailing commas, a byte-order mark and $schema change nothing', () => {
  const text = '\uFEFF{ "$schema": "s.json", // floor\r\n "density": { "type": "plane", /* level */ }, }';
  const plain = createSimulation({ terrain: { density: { type: 'plane' } } });
  expect(createSimulation({ terrain: readRecipe(text) }).hash()).toBe(plain.hash());
});

test.each([
  ['{\n  "density": { "type": "plane", "hieght": 1 }\n}', /^r:2:33: density.hieght is unknown.*mean "height"/],
  ['{\n  "density": { "type": "sphere" }\n}', /^r:2:3: density.radius is missing/],
  ['{ "density": 1\r\n  "slope": 1 }', /^r:2:3: found "slope"; expected a comma/],
  ['{ "density": 1, "density": 2 }', /^r:1:17: "density" is given twice/],
  ["{ 'density': 1 }", /^r:1:3: .*double quotes/],
  ['', /^r:1:1: found the end/],
  ['[]', /^r:1:1: .*expected an object/],
])('%j is refused with its line and column', (text, message) => {
  expect(() => readRecipe(text, { name: 'r' })).toThrow(message);
});

test('the JSON Schema takes every preset, and refuses a misspelt key and a value out of range', () => {
  const schema = z.fromJSONSchema(JSON.parse(JSON.stringify(recipeJsonSchema())));
  for (const preset of Object.values(presets)) schema.parse({ $schema: 's.json', ...preset });
  expect(schema.safeParse({ density: { type: 'plane', hieght: 1 } }).success).toBe(false);
  expect(schema.safeParse({ density: { type: 'fractal', frequency: 0.1, octaves: 40 } }).success).toBe(false);
});

test('a recipe file may be UTF-16', async () => {
  const path = scratchFolder().file('reef.json');
  const terrain = { density: { type: 'plane', height: -7 } };
  writeFileSync(path, `\uFEFF${JSON.stringify(terrain)}`, 'utf16le');
  expect((await hadal('run', '--terrain', path, '--ticks', '0')).stdout).toContain(
    createSimulation({ terrain }).hash(),
  );
});

test('a node may hold a long list of numbers, and each limit on size has its own message', async () => {
  const grid = defineNode({
    name: 'grid',
    parameters: { values: z.array(z.number()) },
    density:
      ({ values }) =>
      (_, y) =>
        values.at(-1)! - y,
  });
  const plugins = [{ name: 'grids', nodes: [grid] }];
  const create = (density: unknown) => createSimulation({ terrain: { density } as never, plugins });
  const sim = create({ type: 'grid', values: Array.from({ length: 13 ** 3 }, (_, n) => -n / 61) });
  const loaded = await loadSimulation(await sim.save(), { plugins });
  expect(loaded.raycast([0, 0, 0], [0, -1, 0], 64)?.distance).toBeCloseTo(36, 2);
  expect(() => create({ type: 'grid', values: Array(5e6) })).toThrow('at most 4194304 items in all its lists');
  expect(() => create({ type: 'sum', of: Array(2001).fill(1) })).toThrow('of is a list of 2001; expected at most 2000');
  expect(() =>
    create({ type: 'sum', of: Array(2000).fill({ type: 'box', center: [0, 0, 0], size: [1, 1, 1] }) }),
  ).toThrow('5000 objects and lists');
});
