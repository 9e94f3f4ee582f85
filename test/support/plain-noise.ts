import { createNoise2D, createNoise3D } from 'simplex-noise';

/** The value at `at` of the cubic through `value` at the four multiples of `step` around it, by Lagrange's formula. */
function interpolate(value, at, step) {
  const knots = [-1, 0, 1, 2].map((n) => (Math.floor(at / step) + n) * step);
  const weight = (knot) =>
    knots.reduce((all, other) => (other === knot ? all : (all * (at - other)) / (knot - other)), 1);
  return step === 1 || at % step === 0 ? value(at) : knots.reduce((sum, knot) => sum + weight(knot) * value(knot), 0);
}

/** A resolved `fractal` or `ridged` node by the documented formulas, with simplex-noise, a point at a time. */
export function plainNoise(
  { frequency, amplitude, octaves, lacunarity, gain, stretch, flat, lattice, feedback },
  random,
) {
  const noise = flat ? createNoise2D(random) : createNoise3D(random);
  const layers = Array.from({ length: octaves }, (_, n) => {
    const offset = stretch.map(() => 256 * random());
    const exact = (...point) => {
      const [x, y, z] = point.map(
        (part, axis) => part * ((frequency * lacunarity ** n) / stretch[axis]) + offset[axis],
      );
      return flat ? noise(x, z) : noise(x, y, z);
    };
    const step = flat ? 1 : (lattice?.[n] ?? 1);
    return (x, y, z) =>
      interpolate((b) => interpolate((c) => interpolate((a) => exact(a, b, c), x, step), z, step), y, step);
  });
  return (x, y, z) => {
    let [total, weight] = [0, 1];
    layers.forEach((layer, n) => {
      let value = Math.max(-1, Math.min(1, layer(x, y, z)));
      if (feedback !== undefined) {
        value = weight * (1 - Math.abs(value)) ** 2;
        weight = Math.min(1, feedback * value);
      }
      total += amplitude * gain ** n * value;
    });
    return total;
  };
}
