import { expect, test } from 'vitest';
import { marchingCubes } from '../../../src/meshing/marching-cubes.js';
import { castRay } from '../../../src/physics/raycast.js';
import { editGround, groundOf } from '../../support/ground.js';
import { signedVolume, unpairedEdges } from '../../support/mesh-checks.js';

const ball = (4 / 3) * Math.PI * 5 ** 3;
const GRID = { origin: [-14, -14, -14], size: [44, 29, 40], stride: 1 } as const;

test.each([
  [{ radius: 5 }, ball],
  [{ shape: 'box', size: [21, 9, 13] }, 21 * 9 * 13],
  [{ shape: 'box', radius: 6.5 }, 13 ** 3],
  [{ shape: 'capsule', radius: 5 }, ball + Math.PI * 25 * 10],
  [{ shape: 'capsule', radius: 5, to: [12, 0, 16] }, ball + Math.PI * 25 * 20],
  [{ shape: 'capsule', radius: 5, to: [20, 0, 0], axis: [0, 0, 10] }, ball + Math.PI * 25 * 30 + 20 * 10 * 10],
])('%j fills and carves its analytic volume', (shape, volume) => {
  for (const [tool, sign] of Object.entries({ fill: 1, carve: -1 })) {
    const ground = editGround(groundOf({ density: -10 * sign }), { tool, center: [0, 0, 0], ...shape });
    const mesh = marchingCubes(ground.read(GRID), GRID.size);
    expect(unpairedEdges(mesh)).toEqual([]);
    expect(Math.abs((sign * signedVolume(mesh)) / volume - 1)).toBeLessThan(0.03);
  }
});

test('a fast sweep leaves a continuous stroke', () => {
  const tunnel = { tool: 'carve', center: [-90, -9, 0], to: [90, -9, 40], radius: 1.5 };
  const ground = editGround(groundOf({ density: { type: 'plane', height: 0.25 } }), tunnel);
  expect(castRay(ground, [-90, -9, 0], [180, 0, 40], 300).distance).toBeGreaterThan(Math.hypot(180, 40));
});
