/**
 * The blend of the eight samples of the cell whose first is at `at`, a share of the way along each axis. It writes the
 * gradient, for each sample's spacing, to `gradient`.
 */
export function trilinear(
  samples: Int16Array,
  at: number,
  row: number,
  layer: number,
  tx: number,
  ty: number,
  tz: number,
  gradient: Float64Array,
): number {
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
  gradient[0] = acrossNear + tz * (lowFar + ty * (highFar - lowFar) - acrossNear);
  gradient[1] = riseNear + tz * (riseFar - riseNear);
  gradient[2] = along;
  return near + tz * along;
}
