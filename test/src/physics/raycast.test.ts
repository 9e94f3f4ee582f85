import { describe, expect, test } from 'vitest';
import { scrambleCell, seededRandom } from '../../../src/math/random.js';
import { add, along, cross, dot, length, normalize, perAxis, scale, subtract } from '../../../src/math/vector.js';
import { meshVoxels } from '../../../src/meshing/chunk-mesh.js';
import { castRay, isInRock } from '../../../src/physics/raycast.js';
import { SphereCollider } from '../../../src/physics/sphere-collider.js';
import { chunkGrid } from '../../../src/terrain/grid.js';
import { createRockMemory } from '../../../systems/edits/view/rock-memory.js';
import { groundOf } from '../../support/ground.js';
import { openWater, simulate } from '../../support/worlds.js';

/** Every triangle drawn in the eight chunks around a corner, in metres from it. */
function drawnAround(ground, corner) {
  const triangles = [];
  for (let n = 0; n < 8; n++) {
    const grid = chunkGrid(
      perAxis((axis) => corner[axis] / 32 - ((n >> axis) & 1)),
      0,
    );
    const mesh = meshVoxels({ grid, samples: ground.read(grid) });
    const vertex = (at) =>
      perAxis((axis) => mesh.origin[axis] - corner[axis] + mesh.positions[3 * mesh.indices[at] + axis]);
    for (let at = 0; at < (mesh?.indices.length ?? 0); at += 3) triangles.push([0, 1, 2].map((k) => vertex(at + k)));
  }
  return triangles.map(([a, b, c]) => ({ a, b, c, normal: normalize(cross(subtract(b, a), subtract(c, a))) }));
}

/** Where a ray meets any of the triangles, nearest first: it meets each plane, and tests the point against the sides. */
function crossings(triangles, from, unit) {
  const found = [];
  for (const { a, b, c, normal } of triangles) {
    const slant = dot(normal, unit);
    const distance = dot(normal, subtract(a, from)) / slant;
    if (Math.abs(slant) < 1e-9 || distance < -1e-9) continue;
    const point = along(from, unit, distance);
    const isWithin = (start, end) =>
      dot(cross(normalize(subtract(end, start)), subtract(point, start)), normal) > -1e-9;
    if (isWithin(a, b) && isWithin(b, c) && isWithin(c, a)) found.push({ distance, isEntry: slant < 0 });
  }
  return found.sort((a, b) => a.distance - b.distance);
}

/** The mesh is closed, so a ray that runs along no edge leaves rock first only if it starts there. */
function isInside(triangles, point) {
  const [first] = crossings(triangles, point, normalize([0.3719, 0.8123, -0.4491]));
  return first !== undefined && (!first.isEntry || first.distance < 1e-9);
}

/** Samples drawn by lot within 4 m of a corner of chunks, and water beyond. */
const rubble = (corner, values) =>
  groundOf((x, y, z) =>
    Math.max(...subtract([x, y, z], corner).map(Math.abs)) > 4
      ? -1
      : values[(scrambleCell(x, y, z) >>> 0) % values.length],
  );

describe.each([
  ['rubble', [0, 0, 0], [-1, -0.83, -0.4, -0.07, -0.61, 0.02, 0.37, 0.9]],
  ['rubble of samples that are zero', [0, 0, 0], [-1, -1, 0]],
  ['even rubble', [32, -64, 0], [-1, 1]],
  ['rubble far from the origin', [6_000_000, -32, -2_000_000], [-1, -0.3, -0.001, 0, 0.5]],
])('in %s', (name, corner, values) => {
  test.each([
    ['oblique rays', (random) => Math.round(random() * 2 ** 24) / 2 ** 20 - 8, (random) => random() - 0.5],
    [
      'rays along the edges, faces and diagonals of cells',
      (random) => Math.round(20 * random()) / 2 - 5,
      (random) => Math.floor(3 * random()) - 1,
    ],
  ])('%s meet the triangles that are drawn', (_, coordinate, slope) => {
    const ground = rubble(corner, values);
    const triangles = drawnAround(ground, corner);
    const random = seededRandom(1, name);
    const seen = { hit: 0, miss: 0, inside: 0 };
    for (let n = 0; n < 200; n++) {
      const [from, direction] = [perAxis(() => coordinate(random)), perAxis(() => slope(random))];
      if (length(direction) === 0) continue;
      const reach = 12 * random();
      const entry = crossings(triangles, from, normalize(direction)).find(({ isEntry }) => isEntry);
      const expected = isInside(triangles, from) ? 0 : entry?.distance <= reach ? entry.distance : undefined;
      const hit = castRay(ground, add(corner, from), direction, reach);
      expect(hit?.distance, `${from} toward ${direction}`).toEqual(expected && expect.closeTo(expected, 6));
      if (hit) expect([length(hit.normal), dot(hit.normal, direction) <= 0]).toEqual([expect.closeTo(1), true]);
      seen[expected === undefined ? 'miss' : expected > 0 ? 'hit' : 'inside']++;
    }
    expect(Math.min(seen.hit, seen.miss, seen.inside)).toBeGreaterThan(0);
  });

  test('the hull fits only clear of those triangles, and never passes through one', () => {
    const ground = rubble(corner, values);
    const triangles = drawnAround(ground, corner);
    const hull = new SphereCollider(ground, 0.6);
    const random = seededRandom(2, name);
    let knocks = 0;
    for (let n = 0; n < 40; n++) {
      const toward = normalize(perAxis(() => random() - 0.5));
      let position = along(corner, toward, -9);
      for (let tick = 0; tick < 30; tick++) {
        const motion = hull.move(position, scale(toward, 0.3), 1);
        const moved = subtract(motion.position, position);
        if (length(moved) > 0) expect(castRay(ground, position, moved, length(moved))).toBeUndefined();
        position = motion.position;
        if (motion.impact) knocks++;
      }
      const [nearest] = crossings(triangles, subtract(position, corner), toward);
      expect(nearest?.distance ?? Infinity).toBeGreaterThan(0.57);
      expect(isInRock(ground, ...position)).toBe(false);
    }
    expect(knocks).toBeGreaterThan(40);
  });
});

test('a wall half a metre thick stops every ray and the aim of a stroke, from both sides', () => {
  const sim = simulate({ terrain: openWater, spawn: [-20, 0, 0] });
  sim.edit({ tool: 'fill', shape: 'box', center: [5.25, 0, 0], size: [0.5, 60, 60] });
  sim.step();
  const memory = createRockMemory(sim.world);
  memory.remember({ min: [0, -30, -30], max: [8, 0, 30] });
  const random = seededRandom(3, 'wall');
  for (let n = 0; n < 400; n++) {
    const side = n % 2 ? 1 : -1;
    const from = [5 + side * (2 + 6 * random()), 4 * random(), 4 * random()];
    const direction = normalize([-side, 3 * (random() - 0.5), 3 * (random() - 0.5)]);
    const { point, normal } = sim.raycast(from, direction, 30);
    expect(Math.abs(point[0] - 5.25)).toBeLessThan(0.26);
    expect(normal[0]).toBeCloseTo(side);
    expect(memory.cast(from, direction, 30)).toEqual(point.map((part) => expect.closeTo(part, 6)));
  }
});
