/** What programs write for no data, often without saying so. */
const USUAL_MARKS = [-9999, -32767, -32768, -99999];
/** No height is this large; the ends of a float's range are marks too. */
const HUGE = 1e30;

/** Turns `mark` into NaN. */
export function clearMark(heights: Float32Array, mark: number): void {
  const stored = Math.fround(mark);
  for (let at = heights.indexOf(stored); at >= 0; at = heights.indexOf(stored, at + 1)) heights[at] = NaN;
}

/** For a survey: clears the mark that its file states, or if it states none, the usual ones. */
export function clearNoData(heights: Float32Array, stated: number | undefined): void {
  for (const mark of stated === undefined ? USUAL_MARKS : [stated]) clearMark(heights, mark);
  for (let at = 0; at < heights.length; at++) if (Math.abs(heights[at]) > HUGE) heights[at] = NaN;
}
