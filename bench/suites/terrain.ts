import { compileTerrain, marchingCubes, meshRegion } from 'hadal/kernels';
import { distanceToTriangle } from '../../dist/src/physics/triangle.js';
import { freshSeeds, percentile, race, report, rounded } from '../harness.js';
import { plainClassic, sampleChunk } from '../plain-classic.js';
import { createThreePeer } from '../three-peer.js';

const SIZE = 35;
const LAYERS = [-32, 0, 32];
const peer = createThreePeer(SIZE);
const seeds = freshSeeds();

for (const seed of seeds) {
  const terrain = compileTerrain('classic', seed);
  const density = plainClassic(seed);
  const columns = [0, 1, 2, 3, 4, 5].map((n) => [224 * n - 640, 160 * ((n * seed) % 7) - 480]);
  const { hadal, plain } = await race(
    {
      hadal: () => columns.map(([x, z]) => meshRegion(terrain, { min: [x, -32, z], max: [x + 32, 64, z + 32] })),
      plain() {
        for (const [x, z] of columns) {
          for (const y of LAYERS) {
            sampleChunk(density, [x, y, z], SIZE, peer.field);
            peer.mesh();
          }
        }
      },
    },
    // The first seed also warms the compilers up.
    { rounds: 7, warmUpMs: seed === seeds[0] ? 5000 : 200 },
  );
  const perChunk = (total: number) => rounded(total / columns.length / LAYERS.length);
  const detail = `${perChunk(hadal)} ms a chunk against ${perChunk(plain)}`;
  report({
    name: `classic against simplex-noise + three, seed ${seed}`,
    value: plain / hadal,
    unit: 'x',
    atLeast: 12,
    detail,
  });
}

type Surface = ReturnType<typeof marchingCubes>;
const vertexOf = ({ positions }: Surface, n: number) =>
  [positions[3 * n], positions[3 * n + 1], positions[3 * n + 2]] as const;

/** From each vertex of one surface to the nearest triangle of another; Infinity if none is within a cell or so. */
function gaps(from: Surface, to: Surface): number[] {
  const byCell = new Map<number, number[]>();
  const cellOf = (point: readonly number[]) => point.reduce((key, part) => key * 64 + Math.floor(part) + 1, 0);
  for (let n = 0; n < to.indices.length; n += 3) {
    const cell = cellOf(vertexOf(to, to.indices[n]));
    byCell.set(cell, [...(byCell.get(cell) ?? []), n]);
  }
  const around = [-4096, 0, 4096].flatMap((x) => [-64, 0, 64].flatMap((y) => [-1, 0, 1].map((z) => x + y + z)));
  return Array.from({ length: from.positions.length / 3 }, (_, n) => {
    const point = vertexOf(from, n);
    const distances = around
      .flatMap((offset) => byCell.get(cellOf(point) + offset) ?? [])
      .map((first) => distanceToTriangle(to, first, point, new Float64Array(3)));
    return Math.min(...distances);
  });
}

const errors: number[] = [];
for (const seed of seeds) {
  const density = plainClassic(seed);
  const samples = new Float32Array(SIZE ** 3);
  for (const mesh of meshRegion(compileTerrain('classic', seed), {
    min: [64, -32, -32],
    max: [96, 64, 32],
  })) {
    sampleChunk((x, y, z) => Math.max(-4, Math.min(4, density(x, y, z))), mesh.origin, SIZE, samples);
    const exact = marchingCubes(samples, [SIZE, SIZE, SIZE], { padding: 1 });
    errors.push(...gaps(mesh, exact), ...gaps(exact, mesh));
  }
}
report({ name: 'classic surface error, median', value: percentile(errors, 0.5), unit: 'm', atMost: 0.1 });
report({ name: 'classic surface error, 99th percentile', value: percentile(errors, 0.99), unit: 'm', atMost: 0.5 });
