import { UNSOUNDED } from '../../../src/sonar/slice-fog.js';

/** In cells. A ping from above misses steep faces and what lies behind a boulder; such gaps are seldom wider. */
export const WIDEST_GAP = 6;

function bridgeLine(heights: Int32Array, first: number, stride: number, count: number): void {
  let known = -Infinity;
  for (let n = 0; n < count; n++) {
    const height = heights[first + n * stride];
    if (height === UNSOUNDED) continue;
    const span = n - known;
    for (let back = 1; back < span && span <= WIDEST_GAP + 1; back++) {
      heights[first + (n - back) * stride] =
        height + Math.round(((heights[first + known * stride] - height) * back) / span);
    }
    known = n;
  }
}

/** A copy of a grid of soundings, with a straight slope across each short gap along a row or a column. */
export function bridgeGaps(soundings: Int32Array, columns: number): Int32Array {
  const heights = soundings.slice();
  const rows = heights.length / columns;
  for (let row = 0; row < rows; row++) bridgeLine(heights, row * columns, 1, columns);
  for (let column = 0; column < columns; column++) bridgeLine(heights, column, columns, rows);
  return heights;
}
