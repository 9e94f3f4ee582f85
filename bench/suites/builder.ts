import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { erode, generateHeightfield } from 'hadal/kernels';
import { createNoise2D } from 'simplex-noise';
import { descriptionSchema } from '../../dist/src/heightfield/description.js';
import { createOctaves } from '../../dist/src/heightfield/noise-rows.js';
import { seededRandom } from '../../dist/src/math/random.js';
import { freshSeeds, median, race, report, rounded, time } from '../harness.js';
import { plainErode } from '../plain-erosion.js';

const SIDE = 2048;
const large = { x_border: SIDE - 1, y_border: SIDE - 1, octaves: 6, height_range: [0, 1] as [number, number] };

function plainHeights(description: object): Float32Array {
  const parsed = descriptionSchema.parse(description);
  const { octaves } = createOctaves(parsed);
  const noise = createNoise2D(seededRandom(parsed.seed, 'heightfield'));
  const heights = new Float32Array(SIDE * SIDE);
  for (let row = 0, at = 0; row < SIDE; row++) {
    for (let column = 0; column < SIDE; column++, at++) {
      let total = 0;
      for (const { amplitude, x, z, cycles } of octaves)
        total += amplitude * noise(x + column * cycles, z + row * cycles);
      heights[at] = total;
    }
  }
  return heights;
}

async function raceHeights(seed: number, scale: number) {
  const description = { ...large, seed, scale };
  let [ours, exact]: Float32Array[] = [];
  const { hadal, plain } = await race(
    {
      hadal: () => (ours = generateHeightfield(description).heights),
      plain: () => (exact = plainHeights(description)),
    },
    { rounds: 3 },
  );
  const [low, high] = [Math.min, Math.max].map((pick) => exact.reduce((a, b) => pick(a, b)));
  const error = exact.reduce(
    (worst, value, at) => Math.max(worst, Math.abs((value - low) / (high - low) - ours[at])),
    0,
  );
  return { hadal, plain, error };
}

const seeds = freshSeeds();
for (const scale of [256, 512, 1024]) {
  const runs = [];
  for (const seed of seeds) runs.push(await raceHeights(seed, scale));
  const ratios = runs.map(({ hadal, plain }) => plain / hadal);
  const [hadal, plain] = [median(runs.map((run) => run.hadal)), median(runs.map((run) => run.plain))];
  report({
    name: `2048 x 2048 heights, scale ${scale}`,
    value: Math.min(...ratios),
    unit: 'x',
    atLeast: 10,
    detail: `${rounded(hadal)} ms against ${rounded(plain)}; worst of ${ratios.map(rounded).join(', ')}`,
  });
  report({ name: '  worst error', value: 100 * Math.max(...runs.map(({ error }) => error)), unit: '%', atMost: 1 });
}

for (const side of [256, 2048]) {
  const { heights } = generateHeightfield({ x_border: side - 1, y_border: side - 1, seed: side });
  const droplets = Math.min((side * side) / 2, 200_000);
  const { hadal, plain } = await race(
    {
      hadal: () => erode(heights.slice(), [side, side], { droplets }),
      plain: () => plainErode(heights.slice(), side, droplets, 128),
    },
    { rounds: 3 },
  );
  report({
    name: `erosion of ${side} x ${side}`,
    value: plain / hadal,
    unit: 'x',
    atLeast: 2,
    detail: `${rounded(hadal)} ms against ${rounded(plain)}`,
  });
}

const folder = mkdtempSync(join(tmpdir(), 'hadal-bench-'));
writeFileSync(join(folder, 'terrain.json'), JSON.stringify({ ...large, height_range: [0, 200] }));
const command = [join(import.meta.dirname, '../../dist/node/main.js'), 'build', 'terrain.json', '--out', 'out'];
const builds = [];
for (let run = 0; run < 3; run++)
  builds.push(await time(() => execFileSync(process.execPath, command, { cwd: folder })));
rmSync(folder, { recursive: true });
report({ name: 'hadal build, 2048 x 2048, files included', value: median(builds) / 1000, unit: 's', atMost: 3 });
