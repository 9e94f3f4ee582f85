import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import * as vec from '../../../src/math/vector.js';
import { castRay } from '../../../src/physics/raycast.js';
import { editGround, groundOf } from '../../support/ground.js';

const use = (ground, request, times = 1) => {
  for (let n = 0; n < times; n++) editGround(ground, request);
  return ground;
};

const tenths = (most) => fc.integer({ min: -10 * most, max: 10 * most }).map((value) => value / 10);
const tilted = fc.tuple(tenths(1), tenths(1), tenths(1)).filter((way) => vec.length(way) > 0.3);
const planes = fc.sample(
  fc.record({
    normal: fc.oneof(fc.constantFrom([0, 1, 0], [1, 1, 1], [-1, 0, 0], [0, -1, 0]), tilted).map(vec.normalize),
    height: tenths(1),
    offset: tenths(4),
  }),
  { seed: 2, numRuns: 12 },
);

/** The largest distance of the surface from a plane, over 16 m each way. */
function farthestFrom(ground, { normal, height }) {
  const u = vec.normalize(Math.abs(normal[1]) > 0.9 ? [0, normal[2], -normal[1]] : [normal[2], 0, -normal[0]]);
  const v = [0, 1, 2].map((n) => normal[(n + 1) % 3] * u[(n + 2) % 3] - normal[(n + 2) % 3] * u[(n + 1) % 3]);
  let farthest = 0;
  for (let a = -8; a <= 8; a += 0.7) {
    for (let b = -8; b <= 8; b += 0.7) {
      const from = vec.along(vec.along(vec.scale(normal, height + 9), u, a), v, b);
      farthest = Math.max(farthest, Math.abs(castRay(ground, from, vec.scale(normal, -1), 100).distance - 9));
    }
  }
  return farthest;
}

const recipe = ({ normal, height }, slope?) => ({ density: { type: 'plane', normal, height }, slope });
const depthUnder = ({ normal, height }, point) => height - vec.dot(normal, point);
/** Ways to make the same plane, each with a different field around it. */
const grounds = {
  'a recipe': (plane) => groundOf(recipe(plane)),
  'a function': (plane) => groundOf((...point) => 1.3 * depthUnder(plane, point)),
  'a shallow field': (plane) => groundOf(recipe(plane, 1.5)),
  'a steep field': (plane) => groundOf(recipe(plane, 0.45)),
};
const smooth = ({ normal, height, offset }) => ({
  tool: 'smooth',
  center: vec.scale(normal, height + offset),
  radius: 6,
});

describe('smooth', () => {
  test.each(Object.keys(grounds))('leaves any plane of %s where it is', (name) => {
    for (const plane of planes)
      expect(farthestFrom(use(grounds[name](plane), smooth(plane), 20), plane)).toBeLessThan(0.005);
  });

  test.each([-2, 0, 2])('centred %i m off leaves a carved floor, a filled top and an uneven field flat', (offset) => {
    const plane = { normal: [0, 1, 0], height: 0.375, offset };
    const box = (tool, y) => ({ tool, shape: 'box', center: [0, 0.375 + y, 0], size: [40, 10, 40] });
    const flats = [
      use(groundOf(recipe({ ...plane, height: 1.6 })), box('carve', 5)),
      use(groundOf(recipe({ ...plane, height: -0.9 })), box('fill', -5)),
      groundOf((x, y) => (0.375 - y) * (1 + 0.3 * Math.sin(x / 3))),
    ];
    for (const ground of flats) expect(farthestFrom(use(ground, smooth(plane), 20), plane)).toBeLessThan(0.005);
  });

  test('wears a bump off any plane, and leaves no dent', () => {
    for (const plane of planes) {
      const center = vec.scale(plane.normal, plane.height);
      const ground = use(groundOf(recipe(plane)), { tool: 'fill', center, radius: 2 });
      expect(farthestFrom(ground, plane)).toBeGreaterThan(1.5);
      expect(farthestFrom(use(ground, { ...smooth(plane), radius: 12 }, 30), plane)).toBeLessThan(0.25);
    }
  });

  test('turns a sheer step into an even slope', () => {
    const ground = groundOf((x, y) => (x > 0 ? 3 : -3) - y);
    use(ground, { tool: 'smooth', center: [0, 0, 0], radius: 12 }, 30);
    const at = (x) => castRay(ground, [x, 30, 0], [0, -1, 0], 100).point[1];
    for (let x = -4; x <= 4; x++) expect(Math.abs(at(x - 1) - 2 * at(x) + at(x + 1))).toBeLessThan(0.15);
  });
});

test.each(Object.keys(grounds))('flatten leaves its own plane of %s where it is', (name) => {
  for (const plane of planes) {
    const flatten = { ...smooth({ ...plane, offset: 0 }), tool: 'flatten', normal: plane.normal };
    const ground = grounds[name](plane);
    // Its centre is rounded to 1/64 m on each axis, and its normal to 1/1024.
    for (const times of [1, 19]) expect(farthestFrom(use(ground, flatten, times), plane)).toBeLessThan(0.02);
  }
});

test.each(Object.keys(grounds))('erode leaves level ground of %s where it is', (name) => {
  for (const { height, offset } of planes) {
    const plane = { normal: [0, 1, 0], height, offset };
    expect(farthestFrom(use(grounds[name](plane), { ...smooth(plane), tool: 'erode' }, 20), plane)).toBeLessThan(0.005);
  }
});
