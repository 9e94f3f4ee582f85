import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { readVolume } from '../../../app/kernels.js';
import { eulerNumber, signedVolume } from '../../support/mesh-checks.js';
import { extentOf } from '../../support/models.js';
import { openWater, simulate } from '../../support/worlds.js';
import { marchingCubes } from '../../../app/kernels.js';

const publicData = process.env.HADAL_PUBLIC_DATA;
const read = (name, scale) => readVolume(readFileSync(`${publicData}/volumes/${name}`), name, { scale });

function stamped(volume, center, rotation = [0, 0, 0]) {
  const sim = simulate({ terrain: openWater, spawn: [0, 900, 0] });
  sim.edit({ tool: 'stamp', volume, center, rotation });
  sim.step();
  return sim;
}

/** The world's own surface, in a box about the origin. */
function surfaceIn(sim, reach) {
  const { distances, size } = sim.copy({ min: reach.map((part) => -part), max: reach });
  return marchingCubes(
    distances.map((metres) => -metres),
    size,
  );
}

describe.skipIf(!publicData)('public models, stamped into a world', () => {
  test.each([
    ['unit_sphere.STL', 10, [20, 20, 20], 4.15274, 2],
    ['plate_holes.STL', 0.5, [101.6, 152.4, 6.35], 767362.1, -8],
    ['testplate.glb', 500, [208.03, 2.2, 207.145], 4.47851e-4, -2],
  ])('%s has its size, volume and Euler number', async (name, scale, extent, content, euler) => {
    const volume = await read(name, scale);
    extentOf(volume).forEach((side, axis) => expect(side).toBeCloseTo(extent[axis], 1));
    const surface = surfaceIn(
      stamped(volume, [0, 0, 0]),
      extent.map((side) => Math.ceil(side / 2) + 3),
    );
    // The world's cells of 1 m bevel every rim, which costs the thinnest plate 1%.
    expect(Math.abs(signedVolume(surface) / scale ** 3 / content - 1)).toBeLessThan(0.02);
    expect(eulerNumber(surface)).toBe(euler);
  });

  test('placeholder.vox is four voxels of four colours', async () => {
    const sim = stamped(await read('placeholder.vox', 1), [0.5, 0.5, 0.5]);
    const found = [0, 1, 2, 3, 4, 5, 6, 7].flatMap((n) => sim.materialAt(n & 1, (n >> 1) & 1, n >> 2) ?? []);
    expect(found.sort()).toEqual(['#0000EE', '#00EE00', '#EE0000', '#FFFF00']);
  });

  test('axes.vox has three of each arm, and one frame', async () => {
    const { distances, materials } = await read('axes.vox', 0.5);
    const counts = [0, 0, 0, 0];
    for (let at = 0; at < distances.length; at++) if (distances[at] < 0) counts[materials![at]]++;
    expect(counts.sort((a, b) => a - b)).toEqual([332, 3 * 920, 3 * 1480, 3 * 1640]);
  });
});
