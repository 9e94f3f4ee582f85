// Separable filters that work in place on a grid, x fastest. Each pass reaches one sample further. A sweep along an axis
// leaves that axis's first and last layers as they are.

/** Visits each run of samples that have both neighbours along an axis, `step` away, with the values before that sweep. */
function sweep<Values extends Float32Array | Uint8Array>(
  values: Values,
  size: readonly number[],
  passes: number,
  visit: (before: Values, start: number, end: number, step: number) => void,
): void {
  const before = values.slice() as Values;
  for (let pass = 0; pass < passes; pass++) {
    for (let axis = 0, step = 1; axis < 3; step *= size[axis++]) {
      const span = step * size[axis];
      before.set(values);
      for (let at = 0; at < values.length; at += span) visit(before, at + step, at + span - step, step);
    }
  }
}

/** A 1-2-1 blur. */
export function blur(values: Float32Array, size: readonly number[], passes: number): void {
  sweep(values, size, passes, (before, start, end, step) => {
    for (let i = start; i < end; i++) values[i] = (before[i - step] + 2 * before[i] + before[i + step]) / 4;
  });
}

/** ORs each sample with its 26 neighbours. */
export function dilate(bits: Uint8Array, size: readonly number[], passes: number): void {
  sweep(bits, size, passes, (before, start, end, step) => {
    for (let i = start; i < end; i++) bits[i] |= before[i - step] | before[i + step];
  });
}
