import { expect, test } from 'vitest';
import * as z from 'zod';
import { createSimulation, presets, readRecipe } from '../../../app/index.js';
import { recipeJsonSchema } from '../../../src/terrain/recipe-json-schema.js';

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
