/** `marchingCubes` against three's, on the same cells. The target is against three leaving its mesh in place. */
import { marchingCubes } from 'hadal/kernels';
import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import { createNoise3D, type NoiseFunction3D } from 'simplex-noise';
import { race, report, rounded } from '../harness.js';
import { createThreePeer } from '../three-peer.js';

const SEEDS = [1, 2, 3];
const TARGET = 2;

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

async function compare(kind: string, size: number, calls: number): Promise<void> {
  const fields = SEEDS.map((seed) => sample(kind, size, seed));
  const quantised = fields.map(quantise);
  const mesh = (samples: ArrayLike<number>) => marchingCubes(samples, [size, size, size], { padding: 1 });
  const triangles = fields.map((field) => mesh(field).indices.length / 3);
  const peers = fields.map((field, i) => {
    const peer = createThreePeer(size, Math.ceil(1.1 * triangles[i]));
    peer.field.set(field);
    // The two tables differ only on ambiguous faces.
    if (Math.abs(peer.mesh() / triangles[i] - 1) > 0.02) throw new Error(`${kind}: three meshed a different surface`);
    return peer;
  });

  const times = await race(
    {
      three: () => peers.forEach((peer) => peer.mesh()),
      threeCopied: () => peers.forEach((peer) => peer.meshAndCopy()),
      Float32: () => fields.forEach(mesh),
      Int16: () => quantised.forEach(mesh),
    },
    { calls, rounds: calls > 1 ? 21 : 7 },
  );
  const each = (total: number) => rounded(total / SEEDS.length);
  for (const type of ['Float32', 'Int16'] as const) {
    report({
      name: `marchingCubes, ${size}^3 ${type}, ${kind}`,
      value: times.three / times[type],
      unit: 'x three',
      atLeast: TARGET,
      detail:
        `${each(times[type])} ms, ${each(triangles.reduce((a, b) => a + b))} triangles; ` +
        `${rounded(times.threeCopied / times[type])} x if three also copies its mesh out`,
    });
  }
}

for (const kind in FIELDS) await compare(kind, 35, 8);
for (const kind in FIELDS) await compare(kind, 129, 1);

const brick = quantise(sample('seabed', 9, SEEDS[0]));
const { small } = await race({ small: () => marchingCubes(brick, [9, 9, 9]) }, { calls: 200 });
report({ name: 'marchingCubes, 9^3 Int16, seabed', value: 1000 * small, unit: 'us' });
