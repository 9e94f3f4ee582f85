import { checkDescription, descriptionFields, spansOf, type Span } from '../../heightfield/description.js';
import { bakeHeightfield, toSixteenBits } from '../../heightfield/heightfield.js';
import { profileField, type Patch } from '../field.js';
import { defineFieldNode } from './define-node.js';
import { flatField } from './flat.js';
import { sumOf } from './operators.js';

/** Points along each side. Every save and worker holds a copy of the heights. */
const MAX_POINTS = 2049;

/** How many grid points along a place is. Beyond its borders the ground repeats, mirrored. */
function indexAlong({ min, max, step, points }: Span, place: number): number {
  const size = max - min;
  const folded = size - Math.abs((Math.abs(place - min) % (2 * size)) - size);
  const lastGap = (points - 2) * step;
  return Math.min(
    folded <= lastGap ? folded / step : points - 2 + (folded - lastGap) / (size - lastGap),
    points - 1 - 1e-9,
  );
}

/** A terrain description as `hadal build` takes it. It is baked once. A negative seed follows the world's. */
export const heightfield = defineFieldNode({
  name: 'heightfield',
  parameters: () => descriptionFields,
  check: checkDescription(MAX_POINTS),
  compile(description, { random, bake }) {
    const { height_range } = description;
    const { across, down } = spansOf(description);
    const seed = description.seed < 0 ? Math.floor(random()() * 0x80000000) : description.seed;
    const levels = bake(across.points * down.points, () =>
      toSixteenBits(bakeHeightfield({ ...description, seed }).heights, height_range),
    );
    const [min, max] = height_range;
    const heights: Patch = {
      min,
      max,
      isExact: true,
      sample({ x, z }, { count, points }, out) {
        for (let n = 0; n < count; n++) {
          const i = points[n];
          const column = indexAlong(across, x[i]);
          const row = indexAlong(down, z[i]);
          const at = (column | 0) + (row | 0) * across.points;
          const back = levels[at] + (column % 1) * (levels[at + 1] - levels[at]);
          const front =
            levels[at + across.points] + (column % 1) * (levels[at + across.points + 1] - levels[at + across.points]);
          out[i] = min + ((back + (row % 1) * (front - back)) * (max - min)) / 0xffff;
        }
      },
    };
    return sumOf([
      profileField(
        (y) => -y,
        ({ box }) => [-box.min[1], -box.max[1]],
        undefined,
      ),
      flatField(heights, 1),
    ]);
  },
});
