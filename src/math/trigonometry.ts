// Math.sin and its kin differ between JavaScript engines. These use only arithmetic, which does not.

const QUARTER_TURN = Math.PI / 2;
const TURN = 2 * Math.PI;

/** The same direction, from -pi up to pi. */
export const wrapAngle = (radians: number): number => radians - TURN * Math.floor(radians / TURN + 0.5);

/** Within 1e-14 of the true sine for angles of a few turns, and the same in every engine. */
export function sin(radians: number): number {
  let x = wrapAngle(radians);
  if (Math.abs(x) > QUARTER_TURN) x = Math.sign(x) * Math.PI - x;
  let series = 1;
  for (let n = 20; n > 0; n -= 2) series = 1 - (series * x * x) / (n * (n + 1));
  return x * series;
}

/** The same to the last bit in every JavaScript engine, which `Math.cos` is not. */
export const cos = (radians: number): number => sin(radians + QUARTER_TURN);

const ODD_RECIPROCALS = Float64Array.from({ length: 11 }, (_, n) => 1 / (2 * n + 1));

/** For ratios from 0 to 1. Halving the angle twice makes the series short. */
function atanOfRatio(ratio: number): number {
  let x = ratio;
  for (let halving = 0; halving < 2; halving++) x /= 1 + Math.sqrt(1 + x * x);
  let series = 0;
  for (let n = 10; n >= 0; n--) series = ODD_RECIPROCALS[n] - series * x * x;
  return 4 * x * series;
}

/** Radians from -π to π, the same to the last bit in every JavaScript engine. It is 0 at the origin. */
export function atan2(y: number, x: number): number {
  const rise = Math.abs(y);
  const run = Math.abs(x);
  if (rise === 0 && run === 0) return 0;
  const acute = rise <= run ? atanOfRatio(rise / run) : QUARTER_TURN - atanOfRatio(run / rise);
  const angle = x < 0 ? Math.PI - acute : acute;
  return y < 0 ? -angle : angle;
}
