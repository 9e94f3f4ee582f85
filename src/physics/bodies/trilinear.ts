/**
 * Blends the eight samples of the cell whose first is at `at`. `probe` comes with the share of the way along each axis, and
 * leaves with the gradient and then the value. Passing numbers in an array spares V8 from boxing them.
 */
export function trilinear(samples: Int16Array, at: number, row: number, layer: number, probe: Float64Array): void {
  const tx = probe[0];
  const ty = probe[1];
  const tz = probe[2];
  const lowNear = samples[at + 1] - samples[at];
  const highNear = samples[at + row + 1] - samples[at + row];
  const lowFar = samples[at + layer + 1] - samples[at + layer];
  const highFar = samples[at + layer + row + 1] - samples[at + layer + row];
  const first = samples[at] + tx * lowNear;
  const second = samples[at + layer] + tx * lowFar;
  const riseNear = samples[at + row] + tx * highNear - first;
  const riseFar = samples[at + layer + row] + tx * highFar - second;
  const acrossNear = lowNear + ty * (highNear - lowNear);
  const near = first + ty * riseNear;
  const along = second + ty * riseFar - near;
  probe[0] = acrossNear + tz * (lowFar + ty * (highFar - lowFar) - acrossNear);
  probe[1] = riseNear + tz * (riseFar - riseNear);
  probe[2] = along;
  probe[3] = near + tz * along;
}
