import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { compileTerrain, meshRegion } from '../../../app/kernels.js';
import { seededRandom } from '../../../src/math/random.js';
import { presets } from '../../../src/terrain/presets.js';
import { quantise } from '../../../src/terrain/sampling.js';
import { eulerNumber, unpairedEdges, vectorAt, weld } from '../../support/mesh-checks.js';
import { plainNoise } from '../../support/plain-noise.js';
import { anyNode } from '../../support/random-recipes.js';

const smoothMax = (smooth) => (a, b) =>
  Math.max(a, b) + (smooth ? Math.max(0, smooth - Math.abs(a - b)) ** 2 / (4 * smooth) : 0);

/** A recipe's value by the documented formulas, a point at a time, with nothing skipped. Noise nodes need a salt. */
function oracle(node, seed) {
  if (typeof node === 'number') return () => node;
  const child = (each) => oracle(each, seed);
  const fold = (children, join) => {
    const parts = children.map(child);
    return (...point) => join(parts.map((part) => part(...point)));
  };
  switch (node.type) {
    case 'plane':
      return (...p) =>
        node.height - p.reduce((sum, part, axis) => sum + part * node.normal[axis], 0) / Math.hypot(...node.normal);
    case 'sphere':
      return (...p) => node.radius - Math.hypot(...p.map((part, axis) => part - node.center[axis]));
    case 'box':
      return (...p) => Math.min(...p.map((part, axis) => node.size[axis] / 2 - Math.abs(part - node.center[axis])));
    case 'terrace':
      return (x, y) => node.strength * (y % node.height);
    case 'hardFloor':
      return (x, y) => node.strength * Math.min(1, Math.max(0, (node.height - y) / 2));
    case 'sum':
      return fold(node.of, (values) => values.reduce((a, b) => a + b));
    case 'product':
      return fold(node.of, (values) => values.reduce((a, b) => a * b));
    case 'union':
      return fold(node.of, (values) => values.reduce(smoothMax(node.smooth)));
    case 'intersection':
      return fold(node.of, (values) => -values.map((value) => -value).reduce(smoothMax(node.smooth)));
    case 'subtraction':
      return fold([node.from, node.remove], ([from, remove]) => -smoothMax(node.smooth)(-from, remove));
    case 'tubes':
      return fold([node.radius, ...node.of], ([radius, ...offsets]) => radius - Math.hypot(...offsets));
    case 'blend':
      return fold([node.by, node.from, node.to], ([by, from, to]) => {
        const t = Math.min(1, Math.max(0, (by - node.start) / (node.end - node.start)));
        return from + (to - from) * t * t * (3 - 2 * t);
      });
    default:
      return plainNoise(node, seededRandom(seed, `salt ${node.salt}`));
  }
}

function eachSample(terrain, grid, visit) {
  const samples = terrain.sampler.sampleGrid(grid);
  const [width, height, depth] = grid.size;
  for (let i = 0; i < width * height * depth; i++) {
    const index = [i % width, Math.floor(i / width) % height, Math.floor(i / width / height)];
    visit(
      index.map((part, axis) => grid.origin[axis] + part * grid.stride),
      samples[i] ?? samples,
    );
  }
}

test('skipping by bounds and stopping octaves early never changes a sample of a random recipe', () => {
  fc.assert(
    fc.property(
      anyNode,
      fc.constantFrom(1, 1, 2, 4),
      fc.tuple(...Array(3).fill(fc.integer({ min: -12, max: 4 }))),
      (density, stride, at) => {
        const terrain = compileTerrain({ density, slope: 1 }, 5);
        const expected = oracle(terrain.recipe.density, 5);
        let worst = 0;
        eachSample(terrain, { origin: at.map((part) => part * stride), size: [8, 7, 6], stride }, (point, sample) => {
          worst = Math.max(worst, Math.abs(sample - quantise(expected(...point) * 8192)));
        });
        // The oracle adds in another order, which can tip a value over one rounding step.
        expect(worst).toBeLessThanOrEqual(1);
      },
    ),
    { seed: 2, numRuns: 400 },
  );
});

describe.each(Object.keys(presets))('%s', (name) => {
  test.each([0, -6_000_000])('gives a sample the same bytes in any grid, %i m out', (offset) => {
    const terrain = compileTerrain(name, 3);
    const known = new Map();
    const base = name === 'planet' ? [offset, 96, 0] : [offset, -24, offset];
    const grids = [
      [0, 35, 1],
      [-3, 9, 1],
      [13, 9, 1],
      [0, 12, 2],
      [8, 4, 8],
    ];
    let compared = 0;
    for (const [shift, side, stride] of grids) {
      eachSample(
        terrain,
        { origin: base.map((part) => part + shift), size: [side, side, side], stride },
        (point, sample) => {
          if (!known.has(`${point}`)) return known.set(`${point}`, sample);
          compared++;
          if (known.get(`${point}`) !== sample) expect.fail(`at ${point}: ${sample} is not ${known.get(`${point}`)}`);
        },
      );
    }
    expect(compared).toBeGreaterThan(2000);
  });

  test('has no open edge inside a region, and differs by seed', () => {
    const region =
      name === 'planet' ? { min: [-20, 90, -20], max: [20, 150, 20] } : { min: [-20, -70, -20], max: [20, 60, 20] };
    const mesh = weld(meshRegion(compileTerrain(name, 1), region));
    const onBorder = (vertex) =>
      vectorAt(mesh.positions, vertex).some((part, axis) => part === region.min[axis] || part === region.max[axis]);
    expect(mesh.indices.length).toBeGreaterThan(3000);
    expect(unpairedEdges(mesh).filter((edge) => !edge.every(onBorder))).toEqual([]);
    expect(weld(meshRegion(compileTerrain(name, 2), region)).indices.length).not.toBe(mesh.indices.length);
  });
});

const around = (center, reach) => ({
  min: center.map((part) => part - reach),
  max: center.map((part) => part + reach),
});

test('a sphere on the corner of eight chunks is closed, with equal normals along the seams', () => {
  const meshes = meshRegion(compileTerrain({ density: { type: 'sphere', radius: 5 } }), around([0, 0, 0], 32));
  expect(meshes).toHaveLength(8);
  const normals = new Map();
  for (const mesh of meshes) {
    for (let vertex = 0; vertex < mesh.positions.length / 3; vertex++) {
      const key = `${vectorAt(mesh.positions, vertex).map((part, axis) => part + mesh.origin[axis])}`;
      if (normals.has(key)) expect(vectorAt(mesh.normals, vertex)).toEqual(normals.get(key));
      normals.set(key, vectorAt(mesh.normals, vertex));
    }
  }
  expect(unpairedEdges(weld(meshes))).toEqual([]);
  expect(eulerNumber(weld(meshes))).toBe(2);
});

test.each([
  ['steep', [0, 0, 0], (x, y, z) => 400 - x * x - y * y - z * z],
  ['shallow', [0, 0, 0], (x, y, z) => (20 - Math.hypot(x, y, z)) / 1000],
  ['steep and far away', [5e6, 0, 0], (x, y, z) => 400 - (x - 5e6) ** 2 - y * y - z * z],
  ['a steep recipe', [0, 0, 0], { density: { type: 'product', of: [500, { type: 'sphere', radius: 20 }] } }],
])('a sphere stays smooth when its density is %s', (_name, center, terrain) => {
  const { positions } = weld(meshRegion(compileTerrain(terrain), around(center, 24)));
  const errors = Array.from({ length: positions.length / 3 }, (_, vertex) =>
    Math.abs(Math.hypot(...vectorAt(positions, vertex).map((part, axis) => part - center[axis])) - 20),
  );
  expect(errors.length).toBeGreaterThan(5000);
  expect(Math.max(...errors)).toBeLessThan(0.05);
});

test('classic lies where its formula says, at about 15 triangles a square metre', () => {
  const meshes = meshRegion(compileTerrain('classic', 7), { min: [0, -96, 0], max: [192, 128, 192] });
  expect(new Set(meshes.map(({ origin }) => origin[1]))).toEqual(new Set([-32, 0, 32]));
  const perSquareMetre = meshes.reduce((sum, { indices }) => sum + indices.length / 3, 0) / 192 ** 2;
  expect(perSquareMetre).toBeGreaterThan(11);
  expect(perSquareMetre).toBeLessThan(19);
});
