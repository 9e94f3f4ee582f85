/** `marchingCubes` against three's, on the same cells. The target is against three leaving its mesh in place. */
import { marchingCubes } from 'hadal/kernels';
import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import { createNoise3D, type NoiseFunction3D } from 'simplex-noise';
import { freshSeeds, race, report, rounded } from '../harness.js';
import { createThreePeer } from '../three-peer.js';

const SEEDS = freshSeeds();
const TARGET = 4;

/** Densities at a place in metres, with y measured from the middle of the grid. */
const FIELDS: Record<string, (noise: NoiseFunction3D, x: number, y: number, z: number) => number> = {
  seabed: (noise, x, y, z) => 6 * noise(x / 48, y / 48, z / 48) - y,
  caves: (noise, x, y, z) => 8 * noise(x / 32, y / 32, z / 32) + 2 * noise(x / 13, y / 13, z / 13),
  noisy: (noise, x, y, z) => 4 * noise(x / 7, y / 7, z / 7),
};

function sample(kind: string, size: number, seed: number): Float32Array {
  const generator = xoroshiro128plus(seed);
  const noise = createNoise3D(() => uniformFloat64(generator));
  const field = new Float32Array(size ** 3);
  for (let i = 0; i < field.length; i++) {
    field[i] = FIELDS[kind](noise, i % size, (Math.floor(i / size) % size) - size / 2, Math.floor(i / size ** 2));
  }
  return field;
}

/** As chunks hold it: clamped at 4 either side of zero, with each sign kept. */
const quantise = (field: Float32Array): Int16Array =>
  new Int16Array(field.map((density) => Math.max(-32767, Math.min(32767, Math.floor(density * 8192)))));

async function raceOn(field: Float32Array, size: number, calls: number) {
  const quantised = quantise(field);
  const mesh = (samples: ArrayLike<number>, into?: ArrayBuffer) =>
    marchingCubes(samples, [size, size, size], { padding: 1, into });
  const triangles = mesh(field).indices.length / 3;
  const peer = createThreePeer(size, Math.ceil(1.1 * triangles));
  peer.field.set(field);
  // The two tables differ only on ambiguous faces.
  if (Math.abs(peer.mesh() / triangles - 1) > 0.02) throw new Error('three meshed a different surface');

  const into = new ArrayBuffer(48 * triangles);
  const times = await race(
    {
      three: () => peer.mesh(),
      Float32: () => mesh(field),
      Int16: () => mesh(quantised),
      reused: () => mesh(field, into),
    },
    { calls, rounds: calls > 1 ? 21 : 11 },
  );
  return { ...times, triangles };
}

async function compare(kind: string, size: number, calls: number): Promise<void> {
  const runs = [];
  for (const seed of SEEDS) runs.push(await raceOn(sample(kind, size, seed), size, calls));
  for (const type of ['Float32', 'Int16'] as const) {
    const ratios = runs.map((run) => run.three / run[type]);
    const worst = runs[ratios.indexOf(Math.min(...ratios))];
    report({
      name: `marchingCubes, ${size}^3 ${type}, ${kind}`,
      value: Math.min(...ratios),
      unit: 'x three',
      atLeast: TARGET,
      detail: `worst seed: ${rounded(worst[type])} ms, ${worst.triangles} triangles; best ${rounded(Math.max(...ratios))} x`,
    });
  }
  const reused = Math.min(...runs.map((run) => run.three / run.reused));
  report({ name: '  Float32 into a reused buffer, as three does', value: reused, unit: 'x three' });
}

for (const kind in FIELDS) await compare(kind, 35, 8);
for (const kind in FIELDS) await compare(kind, 129, 1);

const brick = quantise(sample('seabed', 9, SEEDS[0]));
const { small } = await race({ small: () => marchingCubes(brick, [9, 9, 9]) }, { calls: 200 });
report({ name: 'marchingCubes, 9^3 Int16, seabed', value: 1000 * small, unit: 'us' });
