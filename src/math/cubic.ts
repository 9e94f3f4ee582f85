/** The weights of the values at -1, 0, 1 and 2 in the cubic through them, at `t` of the way from 0 to 1. */
export function writeCubicWeights(t: number, into: Float64Array, at: number): void {
  into[at] = (-t * (t - 1) * (t - 2)) / 6;
  into[at + 1] = ((t + 1) * (t - 1) * (t - 2)) / 2;
  into[at + 2] = (-(t + 1) * t * (t - 2)) / 2;
  into[at + 3] = ((t + 1) * t * (t - 1)) / 6;
}
