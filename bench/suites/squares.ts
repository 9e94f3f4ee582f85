/** `contours` against the faster of two libraries, and what the quadtree saves on slices of real terrain. */
import { isolines, setBorder } from '@thi.ng/geom-isoline';
import { contours as d3Contours } from 'd3-contour';
import { compileTerrain, contours, marchingSquares } from 'hadal/kernels';
import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import { createNoise2D, type NoiseFunction2D } from 'simplex-noise';
import { freshSeeds, median, race, report, rounded } from '../harness.js';

const SEEDS = freshSeeds();

const FIELDS: Record<string, (noise: NoiseFunction2D, x: number, y: number) => number> = {
  hills: (noise, x, y) => noise(x / 128, y / 128),
  coast: (noise, x, y) => noise(x / 160, y / 160) + 0.4 * noise(x / 50, y / 50) + 0.15 * noise(x / 15, y / 15),
  caves: (noise, x, y) => noise(x / 32, y / 32) + 0.25 * noise(x / 13, y / 13),
};

/** With an empty border, without which geom-isoline leaves rings open. */
function sample(kind: string, side: number, seed: number): Float32Array {
  const generator = xoroshiro128plus(seed);
  const noise = createNoise2D(() => uniformFloat64(generator));
  const field = new Float32Array(side * side).map((_, n) => FIELDS[kind](noise, n % side, Math.floor(n / side)));
  setBorder(field, side, side, -1);
  return field;
}

async function raceContours(kind: string, side: number): Promise<void> {
  const runs = [];
  let withD3 = true;
  for (const seed of SEEDS) {
    const field = sample(kind, side, seed);
    const d3 = d3Contours().size([side, side]);
    const ours = () => contours(field, [side, side]);
    // A shared warm-up is nearly all the peers' time, so ours first gets as long alone.
    await race({ ours }, { rounds: 1 });
    const times = await race(
      {
        ours,
        isoline: () => [...isolines(field, side, side, 0)],
        d3: () => withD3 && d3.contour(field as unknown as number[], 0),
      },
      side <= 512 ? { rounds: 7 } : { rounds: 3, warmUpMs: 0 },
    );
    const peer: number = Math.min(times.isoline, withD3 ? times.d3 : Infinity);
    // d3 can take many seconds to sort holes into rings. Once it has lost by far, it sits out the other seeds.
    withD3 &&= times.d3 < 2 * times.isoline;
    runs.push({ ours: times.ours, peer });
  }
  const ratios = runs.map(({ ours, peer }) => peer / ours);
  const [ours, peer] = [median(runs.map((run) => run.ours)), median(runs.map((run) => run.peer))];
  report({
    name: `contours, ${kind}, ${side} x ${side}`,
    value: Math.min(...ratios),
    unit: 'times',
    atLeast: 25,
    detail: `${rounded(ours)} ms against ${rounded(peer)} ms; worst of ${ratios.map(rounded).join(', ')}`,
  });
}

/** Level slices 256 m across, at heights where the surface is. */
function countTriangles(preset: 'ocean' | 'classic' | 'hills', heights: number[]): void {
  const side = 257;
  const ratios = SEEDS.flatMap((seed) => {
    const { sampler } = compileTerrain(preset, seed);
    return heights.flatMap((y) => {
      const slice = sampler.sampleGrid({ origin: [-128, y, -128], size: [side, 1, side], stride: 1 });
      if (typeof slice === 'number') return [];
      const [plain, merged] = [false, true].map((merge) => marchingSquares(slice, [side, side], { merge }).indices);
      return merged.length > 0 ? [plain.length / merged.length] : [];
    });
  });
  report({
    name: `fewer triangles when merged, ${preset}`,
    value: median(ratios),
    unit: 'times',
    atLeast: 5,
    detail: `median of ${ratios.length} slices; ${rounded(Math.min(...ratios))} to ${rounded(Math.max(...ratios))}`,
  });
}

countTriangles('ocean', [-50, -40, -30]);
countTriangles('classic', [-10, 5, 20]);
countTriangles('hills', [-10, 0, 10]);
for (const side of [512, 2048]) {
  for (const kind of Object.keys(FIELDS)) await raceContours(kind, side);
}
