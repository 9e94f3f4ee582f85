// Fills NaNs by pull and push: a grid of half the size is filled first, and gives each gap its first guess. Averaging
// with neighbours then joins the guesses to the data. Known points never change, and no guess leaves their range.

export interface Plane {
  readonly width: number;
  readonly height: number;
  readonly heights: Float32Array;
}

const SWEEPS = 4;

/** Each point is the mean of those known in a square of four. */
function halve({ width, height, heights }: Plane): Plane {
  const [columns, rows] = [Math.ceil(width / 2), Math.ceil(height / 2)];
  const means = new Float32Array(columns * rows);
  const counts = new Uint8Array(means.length);
  for (let row = 0, at = 0; row < height; row++) {
    for (let column = 0; column < width; column++, at++) {
      if (Number.isNaN(heights[at])) continue;
      const to = (column >> 1) + (row >> 1) * columns;
      means[to] += heights[at];
      counts[to]++;
    }
  }
  for (let at = 0; at < means.length; at++) means[at] /= counts[at];
  return { width: columns, height: rows, heights: means };
}

function listGaps(heights: Float32Array): Int32Array {
  let count = 0;
  for (let at = 0; at < heights.length; at++) if (Number.isNaN(heights[at])) count++;
  const gaps = new Int32Array(count);
  for (let at = 0, n = 0; n < count; at++) if (Number.isNaN(heights[at])) gaps[n++] = at;
  return gaps;
}

/** Bilinear. A fine point lies a quarter of the way from its own coarse point to the next on its side. */
function guess({ width, heights }: Plane, gaps: Int32Array, coarse: Plane): void {
  const beside = (fine: number, count: number) => Math.max(0, Math.min(count - 1, (fine >> 1) + (fine & 1 ? 1 : -1)));
  const from = coarse.heights;
  for (let n = 0; n < gaps.length; n++) {
    const row = (gaps[n] / width) | 0;
    const column = gaps[n] - row * width;
    const near = (row >> 1) * coarse.width;
    const far = beside(row, coarse.height) * coarse.width;
    const own = column >> 1;
    const other = beside(column, coarse.width);
    heights[gaps[n]] = (9 * from[near + own] + 3 * (from[near + other] + from[far + own]) + from[far + other]) / 16;
  }
}

function relax({ width, heights }: Plane, gaps: Int32Array): void {
  for (let n = 0; n < gaps.length; n++) {
    const at = gaps[n];
    const column = at % width;
    const across = heights[column > 0 ? at - 1 : at] + heights[column < width - 1 ? at + 1 : at];
    const down = heights[at >= width ? at - width : at] + heights[at + width < heights.length ? at + width : at];
    heights[at] = (across + down) / 4;
  }
}

/** In place. At least one point must be known. Gives how many were filled. */
export function fillGaps(plane: Plane): number {
  const gaps = listGaps(plane.heights);
  if (gaps.length === 0) return 0;
  const coarse = halve(plane);
  fillGaps(coarse);
  guess(plane, gaps, coarse);
  for (let sweep = 0; sweep < SWEEPS; sweep++) relax(plane, gaps);
  return gaps.length;
}
