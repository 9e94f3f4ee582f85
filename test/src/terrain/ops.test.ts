import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { cos, defineNode, loadSimulation, ops, sin, type Plugin } from '../../../app/index.js';
import { compileTerrain } from '../../../app/kernels.js';
import { pillars, temple } from '../../../examples/pillars/plugin.js';
import { seededRandom } from '../../../src/math/random.js';
import { quantise, Sampler, withTerrainKernels } from '../../../src/terrain/sampling.js';
import * as released from '../../fixtures/release-1/examples/pillars/plugin.js';
import { plainNoise } from '../../support/plain-noise.js';
import { fingerprints, owned, simulate } from '../../support/worlds.js';

const pointsOf = ({ origin, size: [width, height, depth], stride }) =>
  Array.from({ length: width * height * depth }, (_, n) =>
    [n % width, Math.floor(n / width) % height, Math.floor(n / width / height)].map(
      (part, axis) => origin[axis] + part * stride,
    ),
  );

test.each([
  [false, 0.37, 300],
  [true, 0.37, 300],
  [false, 0.011, 1e7],
  [true, 64, 1e7],
  [false, 64, 1e7],
])('noise (flat: %s) of frequency %f within %i m equals simplex-noise bit for bit', (flat, frequency, reach) => {
  const { sampler, recipe } = compileTerrain(
    { density: { type: 'fractal', frequency, octaves: 1, flat, lattice: [] }, slope: 1 },
    9,
  );
  const expected = plainNoise(recipe.density, seededRandom(9, 'node 0'));
  const random = seededRandom(1, 'points');
  const points = Array.from({ length: 20_001 }, () => [0, 0, 0].map(() => reach * (2 * random() - 1)));
  const values = sampler.valuesAt(points.flat());
  expect(points.filter((point, n) => values[n] !== expected(...point))).toEqual([]);
});

/** An expression, beside the same in JavaScript. */
const { pair: anyPair } = fc.letrec((tie) => {
  const smoothMax = (a, b) =>
    Math.max(a, b) + (Math.max(0, 3 - Math.abs(a - b)) * Math.max(0, 3 - Math.abs(a - b))) / 12;
  const share = (t) => Math.min(1, Math.max(0, t));
  const rules = [
    [ops.add, (a, b) => a + b],
    [ops.subtract, (a, b) => a - b],
    [ops.multiply, (a, b) => a * b],
    [ops.divide, (a, b) => (b === 0 ? 0 : a / b)],
    [ops.min, (a, b) => Math.min(a, b)],
    [ops.max, (a, b) => Math.max(a, b)],
    [ops.length, (a, b) => Math.sqrt(a * a + b * b)],
    [(a, b) => ops.smoothMax(3, a, b), smoothMax],
    [(a, b) => ops.smoothMin(3, a, b), (a, b) => -smoothMax(-a, -b)],
    [ops.negate, (a) => -a],
    [ops.abs, (a) => Math.abs(a)],
    [ops.floor, (a) => Math.floor(a)],
    [ops.sqrt, (a) => Math.sqrt(Math.max(0, a))],
    [ops.sin, (a) => sin(a)],
    [ops.cos, (a) => cos(a)],
    [ops.step, (a) => Number(a >= 0)],
    [(a) => ops.remainder(a, 2.5), (a) => a % 2.5],
    // An input that is used twice.
    [(a) => ops.add(ops.multiply(a, a), ops.negate(a)), (a) => a * a - a],
    [ops.clamp, (a, b, c) => Math.min(Math.max(a, b), c)],
    [
      ops.blend,
      (by, a, b) => {
        const t = share(by) * share(by) * (3 - 2 * share(by));
        return (1 - t) * a + t * b;
      },
    ],
  ];
  const noise = fc
    .record({ seed: fc.nat(9), flat: fc.boolean(), octaves: fc.constantFrom(1, 2) })
    .map(({ seed, ...rest }) => {
      const settings = { frequency: 0.125, amplitude: 4, lacunarity: 2, gain: 0.5, stretch: [1, 1, 1], ...rest };
      return [ops.fractal(() => seed, settings), plainNoise(settings, seededRandom(seed, 'noise'))];
    });
  const leaf = fc.oneof(
    noise,
    fc.constantFrom(0, 1, 2).map((axis) => [[ops.x, ops.y, ops.z][axis], (...point) => point[axis]]),
    fc.constantFrom(0, 1, -2.5, 0.3, 7).map((value) => [value, () => value]),
  );
  const branch = fc
    .tuple(fc.constantFrom(...rules), tie('pair'), tie('pair'), tie('pair'))
    .map(([[write, plain], ...all]) => {
      const inputs = all.slice(0, plain.length);
      return [write(...inputs.map(([each]) => each)), (...point) => plain(...inputs.map(([, each]) => each(...point)))];
    });
  return { pair: fc.oneof({ maxDepth: 4 }, leaf, { arbitrary: branch, weight: 5 }) };
});

test('any expression gives the samples that the same arithmetic in JavaScript gives, on a grid and at loose points', () => {
  const corner = fc.tuple(...Array(3).fill(fc.integer({ min: -6, max: 3 })));
  fc.assert(
    fc.property(anyPair, corner, fc.constantFrom(1, 2), ([expression, plain], at, stride) => {
      const grid = { origin: at.map((part) => part * stride), size: [5, 4, 3], stride };
      const [sampler, points] = [new Sampler(expression, 4), pointsOf(grid)];
      const expected = Int16Array.from(points, (point) => quantise(plain(...point) * 8192));
      const samples = sampler.sampleGrid(grid);
      expect(typeof samples === 'number' ? expected.map(() => samples) : samples).toEqual(expected);
      expect(sampler.samplePoints(Int32Array.from(points.flat()))).toEqual(expected);
    }),
    { seed: 17, numRuns: Number(process.env.HADAL_FUZZ_RUNS ?? 1000) },
  );
});

test('recipes give the rock that they gave in 0.1.0, whatever order their inputs are listed in', () => {
  const { grid, cases } = JSON.parse(readFileSync('test/fixtures/release-1/recipes.json', 'utf8'));
  const digestOf = (density) => {
    const samples = compileTerrain({ density, slope: 1 }, 3).sampler.sampleGrid(grid);
    return createHash('sha256').update(samples).digest('hex').slice(0, 16);
  };
  expect(cases.map(({ density }) => digestOf(density))).toEqual(cases.map(({ sha256 }) => sha256));
});

describe("a plugin's node", () => {
  const nodeOf = (density): Plugin => ({ name: 'own', nodes: [defineNode({ name: 'own', parameters: {}, density })] });

  test('from ops is made by workers, and is the rock of the function that 0.1.0 saved', async () => {
    const old = simulate({ terrain: temple, plugins: [released.pillars], viewDistance: 40 });
    const sim = owned(await loadSimulation(await old.save(), { plugins: [pillars], viewDistance: 40, workers: 1 }));
    expect(fingerprints(await sim.meshes())).toEqual(fingerprints(await old.meshes()));
    const isPortable = ({ nodes }) => compileTerrain(temple, 0, { nodes }).isPortable;
    expect([pillars, released.pillars].map(isPortable)).toEqual([true, false]);
  });

  test('takes its own stream in a worker too, so that later noise stays as it is', async () => {
    const plugins = [nodeOf((_parameters, random) => ops.ridged(random, { frequency: 0.05, amplitude: 3 }))];
    const terrain = {
      density: { type: 'sum', of: [{ type: 'plane' }, { type: 'own' }, { type: 'fractal', frequency: 0.1 }] },
    };
    const [here, there] = [0, 1].map((workers) => simulate({ terrain, plugins, workers, viewDistance: 20 }));
    expect(fingerprints(await there.meshes())).toEqual(fingerprints(await here.meshes()));
  });

  test.each([
    [() => ops.add(ops.x, NaN), 'an input of add is NaN'],
    [() => ops.add(ops.x, (x) => x), 'an input of add is a function'],
    [() => ops.remainder(ops.x, 0), 'the period is 0'],
    [(_parameters, random) => ops.fractal(random, { frequncy: 1 }), 'did you mean "frequency"'],
    [() => undefined, 'node "own": its density is missing'],
    [() => ops.add(ops.x, ...Array(600).fill(ops.y)), 'at most 500'],
  ])('is refused by name: %#', (density, message) => {
    expect(() => simulate({ terrain: { density: { type: 'own' } }, plugins: [nodeOf(density)] })).toThrow(message);
  });
});

test('a terrain function may sample another terrain, or throw, and leave the heap as it found it', () => {
  const inner = compileTerrain('hills', 2).sampler;
  const grid = { origin: [0, -8, 0], size: [5, 16, 5], stride: 1 };
  const heapTop = () => withTerrainKernels(({ top }) => top);
  const before = heapTop();
  // The first call also makes the heap grow, under the evaluation that is under way.
  let wide;
  const outer = compileTerrain(
    (x, y, z) => {
      wide ??= inner.sampleGrid({ origin: [0, 0, 0], size: [400, 1, 400], stride: 1 });
      return inner.valuesAt([x, y, z])[0];
    },
    0,
    { overrides: { slope: 1 / 16 } },
  );
  expect(outer.sampler.sampleGrid(grid)).toEqual(inner.sampleGrid(grid));
  expect(() => compileTerrain(() => NaN, 0, { overrides: { slope: 1 } }).sampler.sampleGrid(grid)).toThrow('NaN');
  expect(heapTop()).toBe(before);
});
