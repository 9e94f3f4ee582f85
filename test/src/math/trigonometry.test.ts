import fc from 'fast-check';
import { expect, test } from 'vitest';
import { atan2, cos, sin } from '../../../src/math/trigonometry.js';

const between = (min, max) => fc.double({ min, max, noNaN: true });

test('sine and cosine agree with the engine', () => {
  fc.assert(
    fc.property(between(-20, 20), (angle) => {
      expect(sin(angle)).toBeCloseTo(Math.sin(angle), 13);
      expect(cos(angle)).toBeCloseTo(Math.cos(angle), 13);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('atan2 agrees with the engine all round the circle', () => {
  for (let angle = -3.14; angle < 3.14; angle += 0.01)
    expect(atan2(7 * Math.sin(angle), 7 * Math.cos(angle))).toBeCloseTo(angle, 13);
});
