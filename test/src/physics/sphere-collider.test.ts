import fc from 'fast-check';
import { expect, test } from 'vitest';
import { seededRandom } from '../../../src/math/random.js';
import { along, distance, dot, length, normalize, perAxis, scale, subtract } from '../../../src/math/vector.js';
import { findOpenWater } from '../../../src/physics/open-water.js';
import { SphereCollider } from '../../../src/physics/sphere-collider.js';
import { distanceToTriangle } from '../../../src/physics/triangle.js';
import { editGround, groundOf } from '../../support/ground.js';

const RADIUS = 1.5;
const near = (vector, digits) => vector.map((part) => expect.closeTo(part, digits));

test('the distance to a triangle, even a flattened one, is the least to any point of a fine grid on it', () => {
  const point = fc.tuple(...Array(3).fill(fc.integer({ min: -3, max: 3 })));
  const STEPS = 60;
  fc.assert(
    fc.property(point, point, point, point, (a, b, c, from) => {
      const mesh = { positions: Float32Array.from([a, b, c].flat()), indices: Uint16Array.of(0, 1, 2), normals: null };
      const offset = new Float64Array(3);
      const found = distanceToTriangle(mesh, 0, from, offset);
      const nearest = perAxis((axis) => from[axis] - offset[axis]);
      let [least, gap] = [Infinity, Infinity];
      for (let u = 0; u <= STEPS; u++) {
        for (let v = 0; u + v <= STEPS; v++) {
          const on = along(along(a, subtract(b, a), u / STEPS), subtract(c, a), v / STEPS);
          [least, gap] = [Math.min(least, distance(on, from)), Math.min(gap, distance(on, nearest))];
        }
      }
      expect(found).toBeLessThanOrEqual(least + 1e-9);
      expect(distance(from, nearest)).toBeCloseTo(found, 9);
      expect(gap).toBeLessThan(0.15);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test('a sphere that hits any plane ends one radius from it, and keeps only its speed along it', () => {
  // Radians. Vertices are rounded to 1/2048 m, and a bump of h seen from 1 m tilts a contact by up to sqrt(2h).
  const TILT = Math.sqrt(2 / 2048);
  const random = seededRandom(1, 'planes');
  for (let n = 0; n < 30; n++) {
    const normal = normalize(perAxis(() => random() - 0.5));
    const collider = new SphereCollider(groundOf({ density: { type: 'plane', normal } }), RADIUS);
    const velocity = along(
      perAxis(() => 4 * random() - 2),
      normal,
      -12,
    );
    const speed = -dot(velocity, normal);
    const motion = collider.move(scale(normal, 4), velocity, 1);
    expect(dot(motion.position, normal)).toBeCloseTo(RADIUS, 1.5);
    expect(distance(motion.velocity, along(velocity, normal, speed))).toBeLessThan(TILT * speed);
    expect(distance(motion.impact.normal, normal)).toBeLessThan(TILT);
    expect(Math.abs(motion.impact.speed / speed - 1)).toBeLessThan(TILT);
  }
});

test('a sphere stays inside a round cave however fast it is thrown', () => {
  const collider = new SphereCollider(
    groundOf((x, y, z) => Math.hypot(x, y, z) - 8),
    RADIUS,
  );
  const random = seededRandom(2, 'throws');
  let position = perAxis(() => 0);
  for (let n = 0; n < 100; n++) {
    position = collider.move(position, scale(normalize(perAxis(() => random() - 0.5)), 1000), 1 / 64).position;
    expect(length(position)).toBeLessThan(8 - RADIUS + 0.02);
    expect(length(position)).toBeGreaterThan(8 - RADIUS - 0.1);
  }
});

test.each([
  [2 * RADIUS + 0.2, true],
  [2 * RADIUS - 0.2, false],
])('in a slot %f m wide, there is room: %s', (width, hasRoom) => {
  const collider = new SphereCollider(
    groundOf((x) => Math.abs(x) - width / 2),
    RADIUS,
  );
  expect(collider.settle([0.6, 0, 0])).toEqual(hasRoom ? near([0.1, 0, 0], 2) : undefined);
});

test('a collider follows an edit and its undo', () => {
  const ground = groundOf({ density: -10 });
  const collider = new SphereCollider(ground, RADIUS);
  const fits = () => collider.fits([3, 0, 0]);
  const before = fits();
  editGround(ground, { tool: 'fill', center: [0, 0, 0], radius: 2 }, ground.log.strokes.after(1), 1);
  const edited = fits();
  ground.log.rewind('undo', 1);
  expect([before, edited, fits()]).toEqual([true, false, true]);
});

test('open water is found straight above a buried point, if that is within the distance given', () => {
  const ground = groundOf({ density: { type: 'plane', height: 0.25 } });
  const find = (within) => findOpenWater(ground, new SphereCollider(ground, RADIUS), [2, -6, 3], within);
  expect([find(5), find(20)]).toEqual([undefined, near([2, 0.25 + RADIUS, 3], 2)]);
});
