import { expect, test } from 'vitest';
import { createVolume } from '../../../src/volumes/volume.js';

const size = [12, 12, 12] as const;
const ball = Float32Array.from(
  { length: 12 ** 3 },
  (_, n) => Math.hypot((n % 12) - 5, (Math.floor(n / 12) % 12) - 6, Math.floor(n / 144) - 6) / 2 - 1.7,
);

test('bounds default to those of the surface', () => {
  const { bounds } = createVolume({ size, spacing: 0.5, distances: ball });
  [0.8, 1.3, 1.3].forEach((low, axis) => expect(bounds.min[axis]).toBeCloseTo(low, 5));
  [4.2, 4.7, 4.7].forEach((high, axis) => expect(bounds.max[axis]).toBeCloseTo(high, 5));
});

test.each([
  [{ distances: ball.slice(1) }, /distances is .*; expected one for each sample/],
  [{ distances: ball.map(() => NaN) }, /expected no NaN/],
  [{ size: [1000, 1000, 1000] as const }, /at most 20000000 samples/],
  [{ palette: ['gold'], materials: new Uint8Array(ball.length).fill(1) }, /indices into palette/],
])('a faulty volume is refused with the cause', (fault, message) => {
  expect(() => createVolume({ size, distances: ball, ...fault })).toThrow(message);
});
