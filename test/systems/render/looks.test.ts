import { expect, test } from 'vitest';
import { createSimulation, oceanPlaces } from '../../../app/index.js';
import { distance, normalize, type Vec3 } from '../../../src/math/vector.js';
import { marchingCubes } from '../../../src/meshing/marching-cubes.js';
import { compileTerrain } from '../../../src/terrain/compile.js';
import { waterAtHeight } from '../../../systems/render/light-depths.js';
import { creasesOf } from '../../../src/meshing/creases.js';
import { viewFrom } from '../../../systems/render/full/depth-map.js';
import { sunView } from '../../../systems/render/full/light-views.js';

const SIDE = 28;
const RADIUS = 10;

test.each([
  ['a hollow', 1],
  ['a ball', -1],
])('the creases of %s are its curvature', (_, sign) => {
  const samples = Int16Array.from({ length: SIDE ** 3 }, (_, at) => {
    const place = [at % SIDE, Math.floor(at / SIDE) % SIDE, Math.floor(at / SIDE / SIDE)];
    return 1000 * sign * (Math.hypot(...place.map((part) => part - 13.4)) - RADIUS);
  });
  const creases = creasesOf({ ...marchingCubes(samples, [SIDE, SIDE, SIDE]), origin: [0, 0, 0], lod: 0 });
  expect(creases.length).toBeGreaterThan(1000);
  for (const crease of creases) expect(crease * RADIUS).toBeCloseTo(sign, 1);
});

test('two chunks have the same creases where they meet', async () => {
  const sim = createSimulation({ terrain: 'classic', seed: 3, viewDistance: 48 });
  const seen = new Map();
  let shared = 0;
  for (const mesh of (await sim.meshes()).filter(({ lod }) => lod === 0)) {
    creasesOf(mesh).forEach((crease, vertex) => {
      const point = mesh.origin.map((part, axis) => part + mesh.positions[3 * vertex + axis]);
      // Several vertices can stand at one sample.
      if (point.every((part) => Math.abs(part - Math.round(part)) < 0.002)) return;
      const place = point.map((part) => part.toFixed(3)).join();
      const other = seen.get(place);
      if (other && other.mesh !== mesh) expect(crease, `${++shared}: ${place}`).toBeCloseTo(other.crease, 3);
      seen.set(place, { mesh, crease });
    });
  }
  expect(shared).toBeGreaterThan(500);
  await sim.dispose();
});

test("the ocean's water darkens from zone to zone, and never jumps", () => {
  const { look } = compileTerrain('ocean');
  const { reef, kelpForest, caves, trenchMouth } = oceanPlaces;
  const heights = [reef[1], kelpForest[1], caves[1], trenchMouth[1], -800];
  const brightness = heights.map((height) => waterAtHeight(look, height).level.length());
  expect(brightness).toEqual(brightness.toSorted((a, b) => b - a));
  expect(brightness.at(-1)).toBeLessThan(0.05);
  for (let height = 0; height > -1100; height--) {
    const step = waterAtHeight(look, height).level.subtract(waterAtHeight(look, height - 1).level);
    expect(step.length()).toBeLessThan(0.03);
  }
});

test('wherever the shadow map is centred, a place keeps its position within a texel', () => {
  const beam = normalize([-0.62, -1, 0.12]);
  const place: Vec3 = [6e6, -20, 35];
  const [span, texels] = [200, 2048];
  const inTexels = (near: Vec3) => {
    const view = sunView(near, beam, span, texels);
    expect(distance(view.origin, near)).toBeLessThan(0.2);
    return [12, 13].map((at) => (viewFrom(view, place).m[at] * texels) / 2);
  };
  const first = inTexels(place);
  for (let n = 1; n < 20; n++)
    inTexels([6e6 + 1.37 * n, -3.3 * n, 0.71 * n]).forEach((texel, axis) => {
      expect(texel).not.toBeCloseTo(first[axis]);
      expect(Math.cos(2 * Math.PI * (texel - first[axis]))).toBeCloseTo(1);
    });
});
