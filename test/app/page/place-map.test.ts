import { expect, test } from 'vitest';
import { AllowEdit } from '../../../components/edits.js';
import { placeMap } from '../../../app/page/place-map.js';
import { openWater, simulate } from '../../support/worlds.js';

test.each([
  ['far below', { spawn: [0, 90, 0] }, 'stands on the seabed ahead, 90 m below you', 0.5],
  ['close below', { spawn: [0, 9, 0] }, 'stands ahead of you', 0.5],
  ['missing', { spawn: [0, 90, 0], terrain: openWater }, 'floats ahead of you', 86.5],
])('where the seabed is %s, a map is placed accordingly', async (_name, options, words, floor) => {
  const sim = simulate(options);
  expect(await placeMap(sim, new File(['1,1,1\n1,0,1\n1,1,1'], 'keep.csv'))).toContain(words);
  const heightAt = (x) => sim.raycast([x, 120, -25], [0, -1, 0]).point[1];
  expect(heightAt(0)).toBeCloseTo(floor, 1);
  expect(heightAt(6)).toBeCloseTo(floor + 8, 1);
});

test('a map that the world refuses is not said to stand', async () => {
  const sim = simulate({ plugins: [{ name: 'reserve', hooks: [{ hook: AllowEdit, run: () => false }] }] });
  await expect(placeMap(sim, new File(['1'], 'keep.csv'))).rejects.toThrow('does not allow building');
});
