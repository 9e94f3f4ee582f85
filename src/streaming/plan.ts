// What is on show moves toward the layout by swaps. Each swap is made whole, in one frame, and only if every pair of
// touching chunks is then at most one level apart. So at any moment the surface has no hole and no second skin.
import { boxAround, distanceToBox, forEachCell } from '../math/box.js';
import { CHUNK_CELLS } from '../terrain/grid.js';
import { LAYOUT_SPACING, type Layout } from './layout.js';
import { ChunkNode, nodeKey, ROOT_LEVEL, shownTouching } from './octree.js';

/** Chunks are unloaded this many metres further out than they are loaded. */
const UNLOAD_MARGIN = 24;

type Roots = Map<string, ChunkNode>;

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
    shownTouching(roots.values(), node.box).every(
      (other) => Math.abs(other.level - node.level) <= 1 || outgoing.includes(other),
    ),
  );
}

/** Gaps come first, then the divisions that gain most on screen; merging only saves work. */
const GAP_RANK = -1e6;
const MERGE_RANK = 1e6;

/**
 * The swaps that could come next, most urgent first, and the chunks on show that have left the view. With `sketches`,
 * a gap is filled coarsely first.
 */
export function planSwaps(roots: Roots, layout: Layout, sketches: boolean): { swaps: Swap[]; dropped: ChunkNode[] } {
  const { center, viewDistance, divided, coarsest, sketchLevel } = layout;
  const reach = viewDistance > 0 ? viewDistance + LAYOUT_SPACING : -Infinity;
  const swaps: Swap[] = [];
  const dropped: ChunkNode[] = [];
  const isInView = (node: ChunkNode) =>
    distanceToBox(center, node.box) <= reach + (node.shownWithin > 0 ? UNLOAD_MARGIN : 0);
  const touchesFiner = ({ box, level }: ChunkNode) =>
    shownTouching(roots.values(), box).some((other) => other.level < level - 1);

  function visit(node: ChunkNode): void {
    const { level, box, children } = node;
    if (!isInView(node)) {
      // At once, so that the rest of the plan neither waits for them nor looks for them.
      for (const gone of shownTouching([node], box)) {
        gone.setShown(false);
        dropped.push(gone);
      }
      node.children = undefined;
      return;
    }
    const isDivided = level > coarsest || divided.has(node.key);
    const propose = (incoming: ChunkNode[], outgoing: ChunkNode[], rank: number): void => {
      if (incoming[0] === node && outgoing.length === 0) node.children = undefined;
      swaps.push({
        incoming,
        outgoing,
        rank: rank + distanceToBox(center, box) / (rank === GAP_RANK ? 1 : 1 << level),
      });
    };
    if (node.isShown) {
      if (isDivided) propose(node.divide().filter(isInView), [node], 0);
      else node.children = undefined;
    } else if (node.shownWithin === 0 && (!isDivided || (sketches && level <= sketchLevel)) && !touchesFiner(node)) {
      propose([node], [], GAP_RANK);
    } else if (
      node.shownWithin > 0 &&
      !isDivided &&
      children!.every((child) => child.isShown || child.shownWithin === 0)
    ) {
      propose(
        [node],
        children!.filter((child) => child.isShown),
        MERGE_RANK,
      );
    } else node.divide().forEach(visit);
  }

  forEachCell(boxAround(center, reach), CHUNK_CELLS << ROOT_LEVEL, (...at) => {
    if (!roots.has(nodeKey(ROOT_LEVEL, ...at))) roots.set(nodeKey(ROOT_LEVEL, ...at), new ChunkNode(ROOT_LEVEL, at));
  });
  for (const root of roots.values()) {
    visit(root);
    if (!root.children) roots.delete(root.key);
  }
  return { swaps: swaps.sort((a, b) => a.rank - b.rank), dropped };
}
