// The shown chunks move toward the layout by swaps. Each swap is made whole, in one frame, and only if every pair of
// touching chunks is then at most one level apart. So at any moment the surface has no hole and no overlap.
import { boxAround, distanceToBox, forEachCell } from '../math/box.js';
import { LAYOUT_SPACING, UNLOAD_MARGIN, type Layout, type ViewLayout } from './layout.js';
import { ChunkNode, ROOT_LEVEL, ROOT_SIZE, rootKey, shownTouching, shownUnder, type Roots } from './octree.js';

/** Fills a gap, divides a chunk, or merges some. No two swaps of a plan overlap. */
export interface Swap {
  readonly incoming: readonly ChunkNode[];
  readonly outgoing: readonly ChunkNode[];
  /** Lower is sooner. */
  readonly rank: number;
}

/** Whether the swap would leave its chunks within one level of all that they touch. */
export function isAllowed(roots: Roots, { incoming, outgoing }: Swap): boolean {
  return incoming.every((node) =>
    shownTouching(roots, node.box).every(
      (other) => Math.abs(other.level - node.level) <= 1 || outgoing.includes(other),
    ),
  );
}

/** Gaps come first, then the divisions that gain most on screen; merging only saves work. */
const GAP_RANK = -1e6;
const MERGE_RANK = 1e6;

/** Finds the views that reach a node, and notes them in it. The unload margin is only for those that reached it before. */
function updateViews(node: ChunkNode, candidates: readonly ViewLayout[]): ViewLayout[] {
  const views = candidates.filter(({ id, position, viewDistance }) => {
    const beyond = distanceToBox(position, node.box) - (viewDistance + LAYOUT_SPACING);
    return beyond <= 0 || (beyond <= UNLOAD_MARGIN && node.shownWithin > 0 && node.isInView(id));
  });
  return (node.views = views);
}

/**
 * The swaps that could come next, most urgent first, and the shown chunks that have left every view. `refined`
 * holds nodes to divide besides the layout's. With `coarseFirst`, a gap is filled with a coarse placeholder first.
 */
export function planSwaps(
  roots: Roots,
  layout: Layout,
  refined: ReadonlySet<string>,
  coarseFirst: boolean,
): { swaps: Swap[]; dropped: ChunkNode[] } {
  const swaps: Swap[] = [];
  const dropped: ChunkNode[] = [];
  const touchesFiner = ({ box, level }: ChunkNode) =>
    shownTouching(roots, box).some((other) => other.level < level - 1);

  function visit(node: ChunkNode, candidates: readonly ViewLayout[]): void {
    const { level, box, children } = node;
    const views = updateViews(node, candidates);
    if (views.length === 0) {
      // Hidden at once, so that the rest of the plan does not count them as neighbours.
      for (const gone of shownUnder(node, box)) {
        gone.setShown(false);
        dropped.push(gone);
      }
      node.children = undefined;
      return;
    }
    const isDivided = level === ROOT_LEVEL || layout.divided.has(node.key) || refined.has(node.key);
    const propose = (incoming: ChunkNode[], outgoing: ChunkNode[], rank: number): void => {
      const nearest = views.reduce((least, { position }) => Math.min(least, distanceToBox(position, box)), Infinity);
      swaps.push({ incoming, outgoing, rank: rank + nearest / (rank === GAP_RANK ? 1 : 1 << level) });
    };
    if (node.isShown) {
      if (!isDivided) node.children = undefined;
      else
        propose(
          node.divide().filter((child) => updateViews(child, views).length > 0),
          [node],
          0,
        );
      return;
    }
    if (node.shownWithin === 0) {
      const isWanted = !isDivided || (coarseFirst && views.some(({ placeholderLevel }) => level <= placeholderLevel));
      if (isWanted && !touchesFiner(node)) {
        node.children = undefined;
        return propose([node], [], GAP_RANK);
      }
    } else if (!isDivided && children!.every((child) => child.isShown || child.shownWithin === 0)) {
      const shown = children!.filter((child) => child.isShown);
      return propose([node], shown, MERGE_RANK);
    }
    for (const child of node.divide()) visit(child, views);
  }

  for (const { position, viewDistance } of layout.views) {
    forEachCell(boxAround(position, viewDistance + LAYOUT_SPACING), ROOT_SIZE, (...at) => {
      const key = rootKey(...at);
      if (!roots.has(key)) roots.set(key, new ChunkNode(ROOT_LEVEL, at));
    });
  }
  for (const [key, root] of roots) {
    visit(root, layout.views);
    if (!root.children) roots.delete(key);
  }
  return { swaps: swaps.sort((a, b) => a.rank - b.rank), dropped };
}
