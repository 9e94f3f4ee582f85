import { checkDescription, descriptionFields, spansOf, type Span } from '../../heightfield/description.js';
import { bakeHeightfield, toSixteenBits } from '../../heightfield/heightfield.js';
import { apply } from '../expression.js';
import { subtract, y } from '../ops.js';
import { COSTS, defineFieldNode } from './define-node.js';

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
    function at(x: number, _y: number, z: number): number {
      const column = indexAlong(across, x);
      const row = indexAlong(down, z);
      const first = (column | 0) + (row | 0) * across.points;
      const second = first + across.points;
      const back = levels[first] + (column % 1) * (levels[first + 1] - levels[first]);
      const front = levels[second] + (column % 1) * (levels[second + 1] - levels[second]);
      return min + ((back + (row % 1) * (front - back)) * (max - min)) / 0xffff;
    }
    const heights = apply('external', [], { isFlat: true, within: () => ({ min, max, at }) });
    return { value: subtract(heights, y), cost: COSTS.height + COSTS.flat };
  },
});
