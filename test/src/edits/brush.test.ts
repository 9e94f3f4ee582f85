import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyBrushesAtPoints, changesSamples } from '../../../src/edits/brush.js';
import { hardEdit, roundEdit } from '../../../src/edits/edit.js';
import { EditLog } from '../../../src/edits/log.js';
import { LABEL_MASK, labelOf } from '../../../src/materials/stored.js';
import { scrambleCell, seededRandom } from '../../../src/math/random.js';
import { add, along, clamp, dot, perAxis, smoothstep, subtract } from '../../../src/math/vector.js';
import { pointsOf, withEdits } from '../../support/ground.js';

const STEPS = 3000;
const LABEL = labelOf(3);
const labelsOf = (stored) => Array.from(stored, (each) => each & LABEL_MASK);

/** The sample and the label at one point after an edit, by the plain formulas. */
function brushed({ tool, shape, from, to, reach, normal, strength, softness, replaces }, point, old, before) {
  const [sweep, offset] = [subtract(to, from), subtract(point, from)];
  const gap = along(offset, sweep, -clamp(dot(offset, sweep) * (1 / (dot(sweep, sweep) || 1)), 0, 1));
  const distance =
    shape === 'box'
      ? Math.max(...gap.map((part, axis) => Math.abs(part) - reach[axis]))
      : Math.sqrt(dot(gap, gap)) - reach[0];
  const [sign, start] = [tool === 'carve' ? -1 : 1, clamp(old, -4 * STEPS, 4 * STEPS)];
  const oldMaterial = tool === 'fill' && replaces && distance < 0 ? LABEL : before;
  const stored = (steps) => [clamp(Math.floor(steps), -32768, 32767), tool === 'fill' && old < 0 ? LABEL : oldMaterial];
  if (softness === 0 && (tool === 'carve' || tool === 'fill')) {
    const target = -sign * distance * STEPS;
    if (distance >= 2 || sign * (target - old) <= 0) return [old, oldMaterial];
    return stored(strength === 1 ? target : start + strength * (target - start));
  }
  if (distance >= 0) return [old, oldMaterial];
  const share = strength * (softness ? smoothstep(-distance / (softness * Math.min(...reach))) : 1);
  if (tool === 'paint')
    return [old, share > (scrambleCell(point[0], point[1], point[2]) >>> 22) / 1024 ? LABEL : oldMaterial];
  if (tool !== 'flatten') return stored(start + sign * share * STEPS);
  const depth = dot(subtract(along(from, sweep, 0.5), point), normal);
  return stored(start + share * (clamp(depth * STEPS, -4 * STEPS, 4 * STEPS) - start));
}

const triple = (min, max) => fc.tuple(...Array(3).fill(fc.integer({ min, max })));
const cases = fc.record({
  tool: fc.constantFrom('carve', 'fill', 'flatten', 'paint'),
  shape: fc.constantFrom('sphere', 'box'),
  strength: fc.constantFrom(1, 0.3),
  softness: fc.constantFrom(0, 0.6),
  replaces: fc.boolean(),
  isSwept: fc.boolean(),
  corner: fc.constantFrom(-4, 8_000_000, -8_000_000),
  size: triple(1, 9),
  stride: fc.constantFrom(1, 2, 4),
  seed: fc.nat(),
});

test('every brush gives each sample and material what its formula does, on grids and at loose points', () => {
  fc.assert(
    fc.property(cases, ({ tool, isSwept, corner, size, stride, seed, ...brush }) => {
      const random = seededRandom(seed, 'brush');
      const from = perAxis(() => corner + 6 * random());
      const to = add(
        from,
        perAxis(() => (isSwept ? 8 * random() - 4 : 0)),
      );
      const ball = hardEdit(tool, from, to, 1 + 5 * random(), 3);
      const reach = brush.shape === 'box' ? perAxis(() => 1 + 5 * random()) : ball.reach;
      const edit = roundEdit({ ...ball, ...brush, reach, normal: perAxis(random) });
      const grid = { origin: perAxis(() => corner), size, stride };
      const points = pointsOf(grid);
      const samples = Int16Array.from(points, () => clamp(80_000 * (random() - 0.5), -32768, 32767));
      const materials = Uint16Array.from(points, () => 3 * random());
      const expected = points.map((point, n) => brushed(edit, point, samples[n], materials[n]));
      const after = Int16Array.from(expected, ([sample]) => sample);

      const painted = expected.map(([, label]) => label);
      const edited = withEdits({ grid, samples, materials }, [edit], STEPS);
      expect([edited.samples, labelsOf(edited.materials)]).toEqual([after, painted]);
      expect(changesSamples(edit, grid, samples, STEPS)).toBe(samples.some((sample, n) => sample !== after[n]));

      const log = new EditLog();
      log.append(edit, 0);
      const loose = applyBrushesAtPoints(log.pack([0]), Int32Array.from(points.flat()), samples, STEPS);
      expect(samples).toEqual(after);
      expect(labelsOf(points.map((_, n) => loose?.[n] ?? 0))).toEqual(
        painted.map((each) => (each === LABEL ? LABEL : 0)),
      );
    }),
    { seed: 5, numRuns: 300 },
  );
});

test('a uniform block that an edit does not reach stays one number', () => {
  const grid = { origin: [0, 0, 0], size: [5, 5, 5], stride: 16 } as const;
  const between = hardEdit('fill', [8, 8, 8], [8, 8, 8], 2, 3);
  expect(withEdits({ grid, samples: -9 }, [between], STEPS)).toEqual({ grid, samples: -9 });
});
