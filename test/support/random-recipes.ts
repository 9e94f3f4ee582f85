import fc from 'fast-check';

const tenths = (min, max) => fc.integer({ min: 10 * min, max: 10 * max }).map((value) => value / 10);
const place = fc.tuple(tenths(-8, 8), tenths(-8, 8), tenths(-8, 8));
const typed = (type, fields) => fc.record({ type: fc.constantFrom(...[type].flat()), ...fields });

export const { node: anyNode } = fc.letrec((tie) => {
  const pair = fc.tuple(tie('node'), tie('node'));
  const smooth = fc.constantFrom(0, 3);
  return {
    node: fc.oneof(
      { maxDepth: 3 },
      typed(['fractal', 'ridged'], {
        frequency: fc.constantFrom(0.01, 0.04, 0.2),
        amplitude: tenths(1, 12),
        octaves: fc.integer({ min: 1, max: 4 }),
        flat: fc.boolean(),
        salt: fc.nat(9),
      }),
      tenths(-3, 3),
      typed('plane', { height: tenths(-9, 9), normal: fc.tuple(tenths(-1, 1), tenths(0.1, 1), tenths(-1, 1)) }),
      typed('sphere', { center: place, radius: tenths(1, 12) }),
      typed('box', { center: place, size: fc.tuple(tenths(1, 20), tenths(1, 20), tenths(1, 20)) }),
      typed(['terrace', 'hardFloor'], { height: tenths(1, 6), strength: tenths(-2, 2) }),
      typed(['sum', 'product'], { of: pair }),
      typed(['union', 'intersection'], { of: pair, smooth }),
      typed('subtraction', { from: tie('node'), remove: tie('node'), smooth }),
      typed('tubes', { of: fc.array(tie('node'), { minLength: 1, maxLength: 2 }), radius: tie('node') }),
      typed('blend', { by: tie('node'), start: tenths(-5, 0), end: tenths(1, 5), from: tie('node'), to: tie('node') }),
    ),
  };
});
