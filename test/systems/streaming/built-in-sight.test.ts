import { describe, expect, test } from 'vitest';
import { loadSimulation } from '../../../app/index.js';
import { generateMaze } from '../../../app/kernels.js';
import { seededRandom } from '../../../src/math/random.js';
import { add, along, distance, normalize, subtract } from '../../../src/math/vector.js';
import { shownMeshes } from '../../../systems/streaming/mesh-chunks.js';
import { cracksIn, expectSoundLayout } from '../../support/chunks.js';
import { unpairedEdges, weld } from '../../support/mesh-checks.js';
import { castAtMeshes } from '../../support/mesh-rays.js';
import { drain, fingerprints, holdReplies, openWater, owned, settle, simulate } from '../../support/worlds.js';

const box = (center, size, tool = 'fill') => ({ tool, shape: 'box', center, size, material: 'gold' });

function build(sim, ...requests) {
  for (const request of requests) sim.edit(request);
  sim.step();
}

/**
 * Of the rays from `eye` to these points, the share that end on the meshes within `slack` metres of where they end on
 * the field. A ray that meets nothing until well past its point must meet no mesh either.
 */
function shareDrawn(sim, meshes, eye, points, slack = 2) {
  const agrees = (point) => {
    const [direction, reach] = [normalize(subtract(point, eye)), distance(point, eye)];
    const truth = sim.raycast(along(eye, direction, reach - 40), direction, 60);
    const drawn = Math.min(castAtMeshes(meshes, eye, direction).distance, reach + 20);
    return Math.abs(drawn - (reach - 40 + (truth?.distance ?? 60))) <= slack;
  };
  return points.filter(agrees).length / points.length;
}

/** Points spread through the middle of a box. */
function pointsIn(center, size, count = 20) {
  const random = seededRandom(1, 'points');
  return Array.from({ length: count }, () => center.map((part, axis) => part + 0.8 * (random() - 0.5) * size[axis]));
}

const WALL = [
  [3, 15, 5],
  [2, 30, 20],
];

test('a wall and a platform are drawn at every distance, in their material, as a viewer backs away', async () => {
  const platform = [
    [3, 21, 45],
    [24, 1, 24],
  ];
  const sim = simulate({ spawn: [0, 90, 0] });
  build(sim, box(...WALL), box(...platform));
  const viewer = sim.addViewer({ position: [0, 0, 0], viewDistance: 2048 });
  for (const range of [98, 130, 162, 202, 500, 2000]) {
    const eye = (viewer.position = [3 - 0.9 * range, 15 + 0.43 * range, 5]);
    const meshes = await sim.meshes();
    for (const [center, size] of [WALL, platform]) {
      expect(shareDrawn(sim, meshes, eye, pointsIn(center, size, 8)), `at ${range} m`).toBe(1);
      const { mesh, vertex } = castAtMeshes(meshes, eye, normalize(subtract(center, eye)));
      expect(mesh.materials[vertex]).toBeGreaterThan(0);
    }
  }
  expectSoundLayout(sim);
});

test('tilted plates, beams and balls at any offset are drawn whole and closed', async () => {
  const random = seededRandom(2, 'thin things');
  const vector = (reach) => [0, 1, 2].map(() => reach * (2 * random() - 1));
  for (let n = 0; n < 12; n++) {
    const sim = simulate({ terrain: openWater, spawn: [0, 3000, 0] });
    const [center, sweep] = [vector(500), vector(30)];
    const to = add(center, sweep);
    const shape = [
      box(center, [1.5, 1.5, 24]),
      { radius: 1.2 + 2 * random() },
      { radius: 2 + 5 * random(), to: center },
    ];
    const request = { tool: 'fill', center, to, ...shape[n % 3] };
    build(sim, request);
    const eye = along(center, normalize(vector(1)), 120 + 800 * random());
    sim.addViewer({ position: eye, viewDistance: 1024, detailDistance: n % 2 ? 24 : 48 });
    const meshes = await sim.meshes();
    const points = Array.from({ length: 10 }, (_, k) => along(center, subtract(request.to, center), (k + 0.5) / 10));
    expect(shareDrawn(sim, meshes, eye, points, 4), JSON.stringify({ request, eye })).toBeGreaterThanOrEqual(0.9);
    expect(unpairedEdges(weld(meshes))).toEqual([]);
  }
});

test('a block as thick as a stride keeps its outline, and does not shrink to the one sample in it', async () => {
  const random = seededRandom(4, 'blocks');
  for (const [side, range] of [
    [4, 200],
    [8, 400],
    [17, 900],
    [33, 1900],
  ]) {
    const sim = simulate({ terrain: openWater, spawn: [0, 3000, 0] });
    const [center, size] = [[0, 1, 2].map(() => 500 * random()), [side, side, side]];
    build(sim, box(center, size));
    const eye = add(center, [-range, 0.1, 0.1]);
    sim.addViewer({ position: eye, viewDistance: 2048 });
    const points = pointsIn(
      center,
      size.map((part) => 0.75 * part),
    );
    expect(shareDrawn(sim, await sim.meshes(), eye, points, side / 2), `${side} m`).toBeGreaterThanOrEqual(0.9);
  }
});

describe('from 400 m', () => {
  const [above, beside] = [
    [3, 400, 5],
    [400, 40, 5],
  ];
  const maze = generateMaze({ columns: 3, rows: 3, seed: 1 });
  test.each([
    [
      'a window through a thick wall',
      (sim) => build(sim, box([0, 16, 0], [20, 32, 48]), box([0, 19, 5], [30, 3, 3], 'carve')),
      [400, 19, 5],
      pointsIn([0, 19, 5], [1, 2, 2]),
    ],
    [
      'a narrow shaft',
      (sim) => build(sim, { tool: 'carve', center: [3, 2, 5], to: [3, -50, 5], radius: 2 }),
      above,
      pointsIn([3, -30, 5], [2, 1, 2]),
    ],
    [
      'a rib of natural rock left between two pits',
      (sim) => build(sim, box([-13, 0, 0], [30, 40, 40], 'carve'), box([19, 0, 0], [30, 40, 40], 'carve')),
      above,
      pointsIn([3, 0, 0], [1, 1, 30]),
    ],
    [
      'a low mound',
      (sim) => build(sim, { tool: 'fill', center: [4, -1.5, 4], radius: 4.2 }),
      above,
      pointsIn([4, 2, 4], [1, 1, 1]),
    ],
    ['a low wall', (sim) => build(sim, box([3, 3, 5], [1, 6, 40])), beside, pointsIn([3, 3, 5], [1, 5, 40])],
    [
      'a building',
      (sim) => (sim.placeBuilding({ at: [3, 1, 5], ...maze, tileSize: 4 }), sim.step()),
      [100, 390, 50],
      pointsIn([3, 5, 5], [28, 1, 28], 40),
    ],
  ])('%s is drawn, with no crack', async (_, make, eye, points) => {
    const sim = simulate({ spawn: [0, 90, 0] });
    make(sim);
    sim.addViewer({ position: eye, viewDistance: 512 });
    expect(shareDrawn(sim, await sim.meshes(), eye, points, 1.5)).toBeGreaterThanOrEqual(0.85);
    expect(cracksIn(sim)).toEqual([]);
  });
});

test('lava that has set in a heap shows from 400 m', async () => {
  const sim = simulate({ spawn: [4, 40, 4] });
  sim.pour({ liquid: 'lava', at: [4, 3, 4], volume: 60 });
  sim.step(64 * 30);
  const eye = [4, 400, 4];
  const top = sim.raycast([4, 20, 4], [0, -1, 0]);
  expect(top.material).toBe('basalt');
  sim.addViewer({ position: eye, viewDistance: 512 });
  const hit = castAtMeshes(await sim.meshes(), eye, [1e-5, -1, 1e-5]);
  expect(400 - hit.distance).toBeCloseTo(top.point[1], 0);
  expect(hit.mesh.materials?.[hit.vertex]).toBeGreaterThan(0);
});

test('undo gives the added chunks back, and redo and a load draw the same again', async () => {
  const options = { spawn: [-200, 20, 0], viewDistance: 256 };
  const sim = simulate(options);
  const after = async (act) => (act(), sim.step(), fingerprints(await sim.meshes()));
  const bare = await after(() => {});
  const built = await after(() => sim.edit(box(...WALL)));
  expect(built.length).toBeGreaterThan(bare.length);
  expect(await after(() => sim.undo())).toEqual(bare);
  expect(await after(() => sim.redo())).toEqual(built);
  const loaded = owned(await loadSimulation(await sim.save(), { viewDistance: 256 }));
  expect(fingerprints(await loaded.meshes())).toEqual(built);
});

test.each([
  ['a recipe on workers', { workers: 1 }],
  ['a function', { terrain: (x, y) => 0.25 - y }],
])('with %s, each of two viewers sees its own wall, and takes its chunks when it goes', async (_, options) => {
  const sim = simulate({ ...options, spawn: [0, 90, 0] });
  const centers = [WALL[0], add(WALL[0], [8192, 0, 0])];
  build(sim, ...centers.map((center) => box(center, WALL[1])));
  const viewers = centers.map((center) =>
    sim.addViewer({ position: add(center, [130, 0, 0]), viewDistance: 150, detailDistance: 24 }),
  );
  const meshes = await sim.meshes();
  for (const [n, { position }] of viewers.entries())
    expect(shareDrawn(sim, meshes, position, pointsIn(centers[n], WALL[1]))).toBe(1);
  viewers[1].remove();
  expect((await sim.meshes()).length).toBe(meshes.length / 2);
});

test('a wall never blinks out while frames carry the viewer away, with replies out of order', async () => {
  const sim = simulate({ spawn: [0, 90, 0] });
  const viewer = sim.addViewer({ position: [20, 15, 5], viewDistance: 200, detailDistance: 24 });
  await sim.meshes();
  build(sim, box(...WALL));
  await sim.meshes();
  const held = holdReplies(sim);
  for (let x = 20; x < 180; x += 2) {
    viewer.position = [x, 15, 5];
    sim.frame(0.25);
    for (const deliver of held.splice(0).reverse()) deliver();
    await settle();
    expect(castAtMeshes(shownMeshes(sim.world), viewer.position, [-1, 1e-3, 1e-3]).distance).toBeCloseTo(x - 4, 0);
  }
  await drain(sim, held);
  expect([cracksIn(sim), sim.stats().pendingChunks]).toEqual([[], 0]);
});

describe('the cost', () => {
  const chunksWith = async (...requests) => {
    const sim = simulate({ viewDistance: 512 });
    build(sim, ...requests);
    return { sim, meshes: await sim.meshes(), chunks: sim.stats().chunks };
  };

  test('is nothing for a tunnel inside rock, or for things thick enough to show anyway', async () => {
    const legs = [-400, -200, 0, 200].map((x) => ({ center: [x, -13, 210], to: [x + 200, -13, 210] }));
    const tunnel = legs.map((leg) => ({ tool: 'carve', radius: 3, ...leg }));
    const thick = [{ tool: 'fill', center: [300, 0, -90], radius: 25 }, box([-300, 10, 3], [40, 40, 40])];
    expect((await chunksWith(...tunnel, ...thick)).chunks).toBe((await chunksWith()).chunks);
  });

  test('is bounded in a field of small things, where a wall still shows', async () => {
    const random = seededRandom(3, 'field');
    const posts = Array.from({ length: 250 }, () => box([900 * random() - 450, 2, 900 * random() - 450], [1, 4, 1]));
    const center = [451, 25, 5];
    const { sim, meshes, chunks } = await chunksWith(...posts, box(center, WALL[1]));
    expect(chunks).toBeLessThan((await chunksWith()).chunks + 7 * 250);
    expect(shareDrawn(sim, meshes, [0, 20, 0], pointsIn(center, WALL[1]))).toBe(1);
  });
});
