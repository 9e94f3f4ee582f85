// The octree that a set of views asks for. Each view has its own set of divided nodes, in which touching leaves are at
// most one level apart. A union of such sets keeps that rule, and gives each place the finest level that any view wants.
import { boxAround, distanceToBox, forEachCell, grow } from '../math/box.js';
import { distance, type ReadonlyVec3 } from '../math/vector.js';
import { CHUNK_CELLS, chunkBox } from '../terrain/grid.js';
import { nodeKey, ROOT_LEVEL } from './octree.js';

/** Metres travelled between layouts. Everything reaches this much further, so that a layout holds until the next. */
export const LAYOUT_SPACING = 4;
/** Chunks are unloaded this many metres further out than they are loaded. */
export const UNLOAD_MARGIN = 24;

/** How far each level reaches, in multiples of the first. At the default, stride 16 begins only beyond 512 m. */
const LEVEL_REACHES = [1, 2.25, 5, 11, 22, 44, 88];
/** A view little longer than full detail is not worth a second level. */
const SINGLE_LEVEL_VIEW = 4 / 3;
/** Detail is given up this much further out than it is taken on, so that hovering on a border costs nothing. */
const HYSTERESIS = 1.2;

export interface View {
  /** The same from one layout to the next. */
  readonly id: number;
  readonly position: ReadonlyVec3;
  readonly viewDistance: number;
  /** Metres to which detail is full. */
  readonly detailDistance: number;
}

export interface ViewLayout extends View {
  /** The keys of the nodes that this view needs divided. Roots always are, and are not listed. */
  readonly divided: ReadonlySet<string>;
  /** The level of the placeholders that fill a gap first: one coarser than the coarsest that stays. */
  readonly placeholderLevel: number;
}

export interface Layout {
  readonly views: readonly ViewLayout[];
  /** The union of the views' sets. */
  readonly divided: ReadonlySet<string>;
}

export const EMPTY_LAYOUT: Layout = { views: [], divided: new Set() };

/** Adds a node to a set of divided ones. Whatever touches it must exist at its level, so their parents are added too. */
export function divide(divided: Set<string>, level: number, at: ReadonlyVec3): void {
  if (divided.size === divided.add(nodeKey(level, ...at)).size || level === ROOT_LEVEL - 1) return;
  forEachCell(grow(chunkBox(at, level), 1), CHUNK_CELLS << (level + 1), (...parent) =>
    divide(divided, level + 1, parent),
  );
}

export const coarsestLevel = ({ viewDistance, detailDistance }: View): number =>
  viewDistance <= SINGLE_LEVEL_VIEW * detailDistance
    ? 0
    : LEVEL_REACHES.findIndex((multiple) => multiple * detailDistance >= viewDistance);

export function layOutView(view: View, previous?: ViewLayout): ViewLayout {
  const { position, viewDistance, detailDistance } = view;
  const coarsest = coarsestLevel(view);
  const divided = new Set<string>();
  for (let level = 1; level < ROOT_LEVEL; level++) {
    // Above the coarsest level, a node is divided for as long as any of it is loaded.
    const reach = (level > coarsest ? viewDistance : LEVEL_REACHES[level - 1] * detailDistance) + LAYOUT_SPACING;
    const keptTo = level > coarsest ? reach + UNLOAD_MARGIN : HYSTERESIS * reach;
    forEachCell(boxAround(position, keptTo), CHUNK_CELLS << level, (...at) => {
      const gap = distanceToBox(position, chunkBox(at, level));
      if (gap <= reach || (gap <= keptTo && previous?.divided.has(nodeKey(level, ...at)))) divide(divided, level, at);
    });
  }
  return { ...view, divided, placeholderLevel: coarsest === 0 ? 0 : Math.min(coarsest + 1, ROOT_LEVEL - 1) };
}

export function layOut(views: readonly View[], previous: Layout): Layout {
  const before = new Map(previous.views.map((view) => [view.id, view]));
  const layouts = views.map((view) => layOutView(view, before.get(view.id)));
  return { views: layouts, divided: new Set(layouts.flatMap(({ divided }) => [...divided])) };
}

/** Whether a view is as it was, and has moved less than `spacing` metres. */
export const isAlike = (before: View, view: View, spacing: number): boolean =>
  before.id === view.id &&
  before.viewDistance === view.viewDistance &&
  before.detailDistance === view.detailDistance &&
  distance(before.position, view.position) < spacing;

/** Whether a layout still holds: the views are the same, and none has moved far. */
export const isCurrent = (layout: Layout, views: readonly View[]): boolean =>
  views.length === layout.views.length && layout.views.every((before, n) => isAlike(before, views[n], LAYOUT_SPACING));
