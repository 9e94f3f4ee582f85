import { describe, expect, it, onTestFinished } from 'vitest';
import { createSimulation, type SimulationOptions } from '../../../app/index.js';
import type { LiquidMesh } from '../../../src/liquid/mesh/build-liquid.js';
import { thinOut } from '../../../src/liquid/mesh/thin-out.js';
import type { Vec3 } from '../../../src/math/vector.js';
import { fieldOf, settleLiquid, stackAt } from '../../support/liquids.js';
import { signedVolume, unpairedEdges, vectorAt } from '../../support/mesh-checks.js';

const RADIUS = 12;

function open(options: SimulationOptions) {
  const sim = createSimulation({ viewDistance: 64, ...options });
  onTestFinished(() => sim.dispose());
  return sim;
}

/** A round hollow in solid rock, which holds some liquid at rest. */
function hollowWith(liquid: string, volume: number, center: Vec3) {
  const sim = open({
    terrain: (...at) => Math.hypot(...at.map((part, axis) => part - center[axis])) - RADIUS,
    spawn: center,
  });
  sim.pour({ liquid, at: center, volume });
  settleLiquid(sim);
  return sim;
}

/** One mesh about a centre. Tiles work out a shared vertex from different origins, so they agree only nearly. */
function join(meshes: LiquidMesh[], center: Vec3) {
  const points: number[][] = [];
  const indices = meshes.flatMap(({ origin, positions, indices }) => {
    const earlier = points.slice();
    const places = Array.from({ length: positions.length / 3 }, (_, vertex) => {
      const point = vectorAt(positions, vertex).map((part, axis) => part + (origin[axis] - center[axis]));
      const twin = earlier.findIndex((other) => other.every((part, axis) => Math.abs(part - point[axis]) < 1e-4));
      return twin >= 0 ? twin : points.push(point) - 1;
    });
    return Array.from(indices, (vertex) => places[vertex]);
  });
  return { points, positions: new Float32Array(points.flat()), indices: new Uint32Array(indices) };
}

describe.each<[string, Vec3]>([
  ['where four tiles meet', [0, 0, 0]],
  ['at negative coordinates, just reaching a border', [-73, -50, -40]],
  ['9,000 km out', [9_000_000, -9_000_000, -9_000_001]],
])('%s', (_, center) => {
  it.each([
    ['brine', 1],
    ['air', -1],
  ])('%s at rest is closed, and shows nothing but a flat face at its level', async (liquid, up) => {
    const sim = hollowWith(liquid, 1200, center);
    const mesh = join(await sim.liquidMeshes(), center);
    expect(unpairedEdges(mesh)).toEqual([]);

    const [[, bottom, top]] = stackAt(sim, center[0], center[2]);
    const level = (up > 0 ? top : bottom) - center[1];
    const inTheOpen = mesh.points.filter((point) => Math.hypot(...point) < RADIUS - 0.05);
    expect(inTheOpen.length).toBeGreaterThan(300);
    for (const [, y] of inTheOpen) expect(Math.abs(y - level)).toBeLessThan(0.01);

    // The rest is buried, by no more than a cell's diagonal.
    const cap = (radius: number) => (Math.PI * (radius + up * level) ** 2 * (2 * radius - up * level)) / 3;
    expect(signedVolume(mesh)).toBeGreaterThan(1200 * 0.98);
    expect(signedVolume(mesh)).toBeLessThan(cap(RADIUS + Math.sqrt(3)));
  });
});

it('rounds a heap of lava where four tiles meet, and leaves it closed', async () => {
  const sim = open({ terrain: (_x, y) => 0.3 - y, spawn: [0, 20, 0], seaLevel: -9 });
  sim.pour({ liquid: 'lava', at: [0, 2, 0], volume: 90 });
  sim.step(64 * 20);
  const meshes = await sim.liquidMeshes();
  expect(meshes.length).toBeGreaterThan(2);
  const { points, indices, ...mesh } = join(meshes, [0, 0, 0]);
  expect(unpairedEdges({ ...mesh, indices })).toEqual([]);

  // The shore, as the places where edges pass through the ground, in order around the middle.
  const shore = Array.from(indices, (vertex, at) => [points[vertex], points[indices[at % 3 === 2 ? at - 2 : at + 1]]])
    .filter(([from, to]) => from[1] > 0.3 && to[1] <= 0.3)
    .map(([from, to]) =>
      [0, 2].map((axis) => from[axis] + ((to[axis] - from[axis]) * (from[1] - 0.3)) / (from[1] - to[1])),
    )
    .sort((a, b) => Math.atan2(a[0], a[1]) - Math.atan2(b[0], b[1]));
  const sides = shore.map((from, n) => [from, shore[(n + 1) % shore.length]]);
  const perimeter = sides.reduce((sum, [a, b]) => sum + Math.hypot(a[0] - b[0], a[1] - b[1]), 0);
  const area = sides.reduce((sum, [a, b]) => sum + (a[1] * b[0] - a[0] * b[1]) / 2, 0);
  expect(area).toBeGreaterThan(50);
  // 1 for a circle, and 0.79 for a square.
  expect((4 * Math.PI * area) / perimeter ** 2).toBeGreaterThan(0.88);
});

it('draws all of a pool that is in the open, and little of what is buried', async () => {
  const meshes = await hollowWith('brine', 1200, [16, 0, 16]).liquidMeshes();
  const [{ origin, positions, indices, drawn }] = meshes;
  const isOpen = (vertex) =>
    Math.hypot(...vectorAt(positions, vertex).map((part, axis) => part + origin[axis] - [16, 0, 16][axis])) < RADIUS;
  expect(drawn.filter(isOpen)).toEqual(indices.filter(isOpen));
  expect(drawn.length).toBeLessThan(0.55 * indices.length);
  const thinned = await thinOut(meshes[0]);
  expect(thinned.length).toBeLessThan(0.6 * drawn.length);
});

it('shows a film wherever in its cell the floor lies', async () => {
  for (const floor of [0.05, 0.95]) {
    const sim = open({ terrain: (_x, y) => floor - y, spawn: [16, 8, 16] });
    sim.pour({ liquid: 'brine', at: [16, 1, 16], volume: 4 });
    settleLiquid(sim);
    const highest = Math.max(...join(await sim.liquidMeshes(), [0, 0, 0]).points.map(([, y]) => y));
    expect(highest - floor).toBeGreaterThan(0.05);
    expect(highest - floor).toBeLessThan(0.4);
  }
});

it('draws a train of drops as one unbroken fall', async () => {
  const sim = open({ terrain: (_x, y) => -y - 100, spawn: [8, 0, 8] });
  for (let drop = 0; drop < 10; drop++) {
    sim.pour({ liquid: 'brine', at: [0, 0, 0], volume: 0.3 });
    sim.step(12);
  }
  expect(stackAt(sim, 0, 0).length).toBeGreaterThan(5);
  const mesh = join(await sim.liquidMeshes(), [0, 0, 0]);
  expect(unpairedEdges(mesh)).toEqual([]);
  // Euler's number of one closed piece with no holes.
  expect(mesh.points.length - mesh.indices.length / 6).toBe(2);
});

it('leaves resting tiles packed and their meshes alone, follows the rock, and drops what is far', async () => {
  const sim = hollowWith('brine', 1200, [16, 0, 16]);
  // The submarine keeps the tile that it is in unpacked.
  sim.edit({ tool: 'carve', center: [60, 0, 16], radius: 6 });
  sim.step(1);
  sim.teleport([60, 0, 16]);
  sim.step(64 * 10);
  const hash = sim.hash();
  const [first] = await sim.liquidMeshes();
  expect([...fieldOf(sim).tiles.values()].some((tile) => tile.columns)).toBe(false);
  expect(sim.hash()).toBe(hash);

  sim.edit({ tool: 'carve', center: [500, 0, 16], radius: 6 });
  sim.step(1);
  expect((await sim.liquidMeshes())[0]).toBe(first);
  sim.edit({ tool: 'carve', center: [16, -12, 16], radius: 4 });
  settleLiquid(sim);
  expect(Math.min(...join(await sim.liquidMeshes(), [0, 0, 0]).points.map(([, y]) => y))).toBeLessThanOrEqual(-15.5);

  sim.teleport([500, 0, 16]);
  sim.step(1);
  expect(await sim.liquidMeshes()).toEqual([]);
});
