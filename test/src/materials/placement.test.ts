import { expect, test } from 'vitest';
import { AXES } from '../../../src/materials/placement.js';
import { seededRandom } from '../../../src/math/random.js';
import { compileTerrain } from '../../../src/terrain/compile.js';
import { presets } from '../../../src/terrain/presets.js';

test.each([
  [1, 0],
  [333, 3],
  [5001, 400],
])('each of %i points within %i m gets the last layer whose exact value is 0 or more', (count, reach) => {
  const { placement } = compileTerrain(presets.ocean, 5);
  const random = seededRandom(count, 'points');
  const within = (middle, spread) => middle + spread * (2 * random() - 1);
  for (const height of [-29, -130, -162, -240, -800]) {
    const point = () => [within(70, reach), within(height, reach), within(-9, reach), within(2, 2), within(0.7, 0.3)];
    const points = Float64Array.from(Array.from({ length: count }, point).flat());
    expect(points).toHaveLength(AXES * count);
    const values = placement.layers.map((_, n) => placement.valuesAt(n + 1, points));
    const expected = Array.from({ length: count }, (_, n) => 1 + values.findLastIndex((layer) => layer[n] >= 0));
    expect([...placement.layersAt(points)]).toEqual(expected);
  }
});
