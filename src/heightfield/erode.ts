// Hydraulic erosion by droplets. Each runs downhill, picks up soil while it can carry more, and drops it when it cannot.
import * as z from 'zod/mini';
import { seededRandom } from '../math/random.js';
import { finish } from '../state/steps.js';
import { numberIn, positiveUpTo, wholeNumberIn, withDefault } from '../validation/fields.js';
import { parse, refuse } from '../validation/parse.js';

const settings = {
  /** By default, one for every two points. */
  droplets: z.optional(wholeNumberIn(0, 200_000_000)),
  /** In grid points: how widely a droplet takes soil. */
  radius: withDefault(numberIn(1, 16), 3),
  /** How much of its direction a droplet keeps at each step. */
  inertia: withDefault(numberIn(0, 1), 0.05),
  capacity: withDefault(numberIn(0, 100), 4),
  /** The shares of the gap between load and capacity that a step closes. */
  erode: withDefault(numberIn(0, 1), 0.3),
  deposit: withDefault(numberIn(0, 1), 0.3),
  evaporation: withDefault(numberIn(0, 1), 0.01),
  gravity: withDefault(numberIn(0, 100), 4),
  /** Steps, of one grid point each. */
  lifetime: withDefault(wholeNumberIn(1, 1000), 30),
};

export const erosionSchema = z.strictObject(settings);
const optionsSchema = z.strictObject({
  ...settings,
  seed: withDefault(z.int(), 0),
  step: withDefault(positiveUpTo(1e6), 1),
});
/** Settings of droplet erosion. The same seed and heights give the same result. */
export type ErosionOptions = z.input<typeof optionsSchema>;
type Options = z.output<typeof optionsSchema>;

/** Sums of heights: `eroded` is `deposited` plus `lost`, which droplets carried over the edge. */
export interface ErosionReport {
  eroded: number;
  deposited: number;
  lost: number;
}

/** The usual settings were tuned on maps whose unit of height is about this many grid points long. */
const POINTS_PER_UNIT = 128;
/** Droplets start a tile at a time, so that the ground they work on stays in the cache. Each tile is visited often. */
const TILE = 64;
const MIN_PASSES = 8;

/** A cone of weights that sum to 1. */
class Brush {
  private readonly reach: number;
  private readonly cells: { dx: number; dy: number; weight: number }[] = [];
  private readonly centerWeight: number;
  /** One quarter of the cells, each with its offset and the offset a quarter turn on. Half a turn negates them. */
  private readonly offsets: Int32Array;
  private readonly weights: Float64Array;

  constructor(
    radius: number,
    private readonly width: number,
    private readonly height: number,
  ) {
    const reach = (this.reach = Math.ceil(radius) - 1);
    for (let dy = -reach; dy <= reach; dy++) {
      for (let dx = -reach; dx <= reach; dx++) {
        const weight = radius - Math.sqrt(dx * dx + dy * dy);
        if (weight > 0) this.cells.push({ dx, dy, weight });
      }
    }
    const total = this.cells.reduce((sum, { weight }) => sum + weight, 0);
    const quarter = this.cells.filter(({ dx, dy }) => dx > 0 && dy >= 0);
    this.centerWeight = radius / total;
    this.offsets = Int32Array.from(quarter.flatMap(({ dx, dy }) => [dx + dy * width, dx * width - dy]));
    this.weights = Float64Array.from(quarter, ({ weight }) => weight / total);
  }

  /** Adds exactly `amount` in all, also where the map's edge cuts the cone. */
  spread(heights: Float32Array, x: number, y: number, amount: number): void {
    const { reach, offsets, weights, width, height } = this;
    if (x < reach || y < reach || x >= width - reach || y >= height - reach)
      return this.spreadAtEdge(heights, x, y, amount);
    const center = x + y * width;
    heights[center] += amount * this.centerWeight;
    for (let n = 0; n < weights.length; n++) {
      const share = amount * weights[n];
      const offset = offsets[2 * n];
      const turned = offsets[2 * n + 1];
      heights[center + offset] += share;
      heights[center - offset] += share;
      heights[center + turned] += share;
      heights[center - turned] += share;
    }
  }

  private spreadAtEdge(heights: Float32Array, x: number, y: number, amount: number): void {
    const { cells, width, height } = this;
    const isInside = (dx: number, dy: number) => x + dx >= 0 && y + dy >= 0 && x + dx < width && y + dy < height;
    let total = 0;
    for (const { dx, dy, weight } of cells) if (isInside(dx, dy)) total += weight;
    for (const { dx, dy, weight } of cells)
      if (isInside(dx, dy)) heights[x + dx + (y + dy) * width] += (amount * weight) / total;
  }
}

function runDroplet(
  heights: Float32Array,
  width: number,
  height: number,
  x: number,
  y: number,
  brush: Brush,
  options: Options,
  report: ErosionReport,
): void {
  const { inertia, capacity, erode, deposit, evaporation, lifetime } = options;
  const perUnit = 1 / (POINTS_PER_UNIT * options.step);
  const gravity = options.gravity * perUnit;
  let headingX = 0;
  let headingY = 0;
  let speedSquared = 1;
  let water = 1;
  let sediment = 0;
  // Where it was a step ago. One reading of the ground serves as the end of that step and the start of the next.
  let lastColumn = 0;
  let lastRow = 0;
  let lastU = 0;
  let lastV = 0;
  let lastLevel = 0;
  for (let age = 0; ; age++) {
    const column = x | 0;
    const row = y | 0;
    const u = x - column;
    const v = y - row;
    const at = column + row * width;
    const near = heights[at + 1] - heights[at];
    const far = heights[at + width + 1] - heights[at + width];
    const slopeY = heights[at + width] - heights[at] + u * (far - near);
    const level = heights[at] + u * near + v * slopeY;

    // Computed before the branch below, so that the CPU overlaps the square root and divisions with it.
    headingX = headingX * inertia - (near + v * (far - near)) * perUnit * (1 - inertia);
    headingY = headingY * inertia - slopeY * perUnit * (1 - inertia);
    const size = Math.sqrt(headingX * headingX + headingY * headingY);
    headingX /= size;
    headingY /= size;

    if (age > 0) {
      const drop = lastLevel - level;
      const spareCapacity = drop * Math.sqrt(speedSquared) * water * capacity - sediment;
      if (drop > 0 && spareCapacity > 0) {
        const taken = spareCapacity * erode < drop ? spareCapacity * erode : drop;
        brush.spread(heights, (lastColumn + lastU + 0.5) | 0, (lastRow + lastV + 0.5) | 0, -taken);
        sediment += taken;
        report.eroded += taken;
      } else {
        // Going uphill, it fills the hollow that it is leaving.
        const left = drop > 0 ? -spareCapacity * deposit : -drop < sediment ? -drop : sediment;
        const from = lastColumn + lastRow * width;
        heights[from] += left * (1 - lastU) * (1 - lastV);
        heights[from + 1] += left * lastU * (1 - lastV);
        heights[from + width] += left * (1 - lastU) * lastV;
        heights[from + width + 1] += left * lastU * lastV;
        sediment -= left;
        report.deposited += left;
      }
      speedSquared = speedSquared + drop * gravity > 0 ? speedSquared + drop * gravity : 0;
      water *= 1 - evaporation;
    }

    if (age === lifetime || size === 0) {
      brush.spread(heights, (x + 0.5) | 0, (y + 0.5) | 0, sediment);
      report.deposited += sediment;
      return;
    }
    x += headingX;
    y += headingY;
    if (!(x >= 0 && y >= 0 && x < width - 1 && y < height - 1)) {
      report.lost += sediment;
      return;
    }
    lastColumn = column;
    lastRow = row;
    lastU = u;
    lastV = v;
    lastLevel = level;
  }
}

/** Erodes with options that are already validated. It yields the fraction done, now and then. */
export function* erodeInSteps(
  heights: Float32Array,
  [width, height]: readonly [number, number],
  options: Options,
): Generator<number, ErosionReport> {
  const { droplets = (width * height) >> 1 } = options;
  const random = seededRandom(options.seed, 'erosion');
  const brush = new Brush(options.radius, width, height);
  const report = { eroded: 0, deposited: 0, lost: 0 };
  const area = (width - 1) * (height - 1);
  const passes = Math.max(MIN_PASSES, Math.ceil((16 * droplets) / area));
  let covered = 0;
  let done = 0;
  for (let pass = 0; pass < passes; pass++) {
    for (let top = 0; top < height - 1; top += TILE) {
      for (let left = 0; left < width - 1; left += TILE) {
        const [across, down] = [Math.min(TILE, width - 1 - left), Math.min(TILE, height - 1 - top)];
        covered += across * down;
        for (const due = Math.round(droplets * (covered / (passes * area))); done < due; done++) {
          runDroplet(heights, width, height, left + random() * across, top + random() * down, brush, options, report);
        }
      }
      yield covered / (passes * area);
    }
  }
  return report;
}

/** Erodes a height map, x fastest, in place. `step` is the distance between its points, in the heights' units. */
export function erode(
  heights: Float32Array,
  size: readonly [width: number, height: number],
  options: ErosionOptions = {},
): ErosionReport {
  const side = wholeNumberIn(2, 1 << 16);
  const [width, height] = parse('erode: size', z.tuple([side, side]), size);
  if (!(heights instanceof Float32Array) || heights.length !== width * height) {
    refuse('erode', 'heights', heights, `a Float32Array of ${width * height}`);
  }
  for (let at = 0; at < heights.length; at++)
    if (!Number.isFinite(heights[at])) refuse('erode', `heights[${at}]`, heights[at], 'a finite number');
  return finish(erodeInSteps(heights, [width, height], parse('erode', optionsSchema, options)));
}
