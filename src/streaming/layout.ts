import { boxAround, distanceToBox, forEachCell, grow } from '../math/box.js';
import type { Vec3 } from '../math/vector.js';
import { CHUNK_CELLS, chunkBox } from '../terrain/grid.js';
import { nodeKey, ROOT_LEVEL } from './octree.js';

/** Metres travelled between layouts. Everything reaches this much further, so that a layout holds until the next. */
export const LAYOUT_SPACING = 4;

/** How far each level reaches, in multiples of the first. At the default, stride 16 begins only beyond 512 m. */
const LEVEL_REACHES = [1, 2.25, 5, 11, 22, 44, 88];
/** A view little longer than full detail is not worth a second level. */
const SINGLE_LEVEL_VIEW = 4 / 3;
/** Detail is given up this much further out than it is taken on, so that hovering on a border costs nothing. */
const HYSTERESIS = 1.2;

interface View {
  readonly center: Vec3;
  readonly viewDistance: number;
  /** Metres to which detail is full. */
  readonly detailDistance: number;
}

/** Which nodes ought to be divided. The leaves that result are at most one level apart, diagonals included. */
export interface Layout extends View {
  readonly divided: ReadonlySet<string>;
  /** Every node above this level is divided too. */
  readonly coarsest: number;
  /** The level of a first rough picture: one coarser than the coarsest that stays. */
  readonly sketchLevel: number;
}

export function layOut(view: View, previous: Layout | undefined): Layout {
  const { center, viewDistance, detailDistance } = view;
  const isSingleLevel = viewDistance <= SINGLE_LEVEL_VIEW * detailDistance;
  const reaches = LEVEL_REACHES.map((multiple) => multiple * detailDistance);
  const coarsest = isSingleLevel ? 0 : reaches.findIndex((reach) => reach >= viewDistance);
  const divided = new Set<string>();
  let finer: Vec3[] = [];
  for (let level = 1; level <= coarsest; level++) {
    const size = CHUNK_CELLS << level;
    const reach = reaches[level - 1] + LAYOUT_SPACING;
    const found: Vec3[] = [];
    const divide = (...at: Vec3): void => {
      if (divided.size < divided.add(nodeKey(level, ...at)).size) found.push(at);
    };
    forEachCell(boxAround(center, HYSTERESIS * reach), size, (...at) => {
      const distance = distanceToBox(center, chunkBox(at, level));
      if (distance <= reach || (distance <= HYSTERESIS * reach && previous?.divided.has(nodeKey(level, ...at))))
        divide(...at);
    });
    // Whatever touches a divided node must exist at that node's level.
    for (const at of finer) forEachCell(grow(chunkBox(at, level - 1), 1), size, divide);
    finer = found;
  }
  return { ...view, divided, coarsest, sketchLevel: coarsest === 0 ? 0 : Math.min(coarsest + 1, ROOT_LEVEL - 1) };
}
