import { forEachCell, grow, overlaps, type Box } from '../math/box.js';
import { perAxis, type ReadonlyVec3 } from '../math/vector.js';
import { CHUNK_CELLS, chunkBox } from '../terrain/grid.js';

/** Roots are 4,096 m a side, and are never meshed themselves. */
export const ROOT_LEVEL = 7;
export const ROOT_SIZE = CHUNK_CELLS << ROOT_LEVEL;

export const nodeKey = (level: number, x: number, y: number, z: number): string => `${level}:${x},${y},${z}`;

/** A cube of 32 cells a side, each 2 to the power of `level` metres. */
export class ChunkNode {
  readonly key: string;
  readonly box: Box;
  children: ChunkNode[] | undefined;
  /** The number of shown nodes among this one and its descendants. */
  shownWithin = 0;
  isShown = false;
  /** Its chunk entity, while it is shown or being meshed. */
  entity: number | undefined;
  /** Goes up each time that it is loaded, so that work begun for an earlier load can be recognised. */
  generation = 0;
  /** The views that reached it at the latest plan. */
  views: readonly { readonly id: number }[] = [];

  constructor(
    readonly level: number,
    /** Counted in cubes of its own size. */
    readonly at: ReadonlyVec3,
    readonly parent?: ChunkNode,
  ) {
    this.key = nodeKey(level, ...at);
    this.box = chunkBox(at, level);
  }

  divide(): ChunkNode[] {
    const child = (corner: number) =>
      new ChunkNode(
        this.level - 1,
        perAxis((axis) => 2 * this.at[axis] + ((corner >> axis) & 1)),
        this,
      );
    return (this.children ??= [0, 1, 2, 3, 4, 5, 6, 7].map(child));
  }

  isInView(id: number): boolean {
    return this.views.some((view) => view.id === id);
  }

  setShown(isShown: boolean): void {
    const change = Number(isShown) - Number(this.isShown);
    this.isShown = isShown;
    this.addShown(change);
  }

  private addShown(change: number): void {
    this.shownWithin += change;
    this.parent?.addShown(change);
  }
}

/** The roots in use, by `rootKey`. Searches look them up, so distant viewers add nothing to each other's cost. */
export type Roots = Map<number, ChunkNode>;

/** From coordinates in roots. Each takes 13 bits, which spans the world. */
export const rootKey = (x: number, y: number, z: number): number => (x * 8192 + y) * 8192 + z;

/** The shown nodes at or under a node that overlap a box or touch it. */
export function shownUnder(node: ChunkNode, box: Box, found: ChunkNode[] = []): ChunkNode[] {
  if (node.shownWithin === 0 || !overlaps(node.box, box)) return found;
  if (node.isShown) found.push(node);
  else for (const child of node.children!) shownUnder(child, box, found);
  return found;
}

/** The shown nodes that overlap a box or touch it, at a face, an edge or a corner. */
export function shownTouching(roots: Roots, box: Box): ChunkNode[] {
  const found: ChunkNode[] = [];
  forEachCell(grow(box, 1), ROOT_SIZE, (x, y, z) => {
    const root = roots.get(rootKey(x, y, z));
    if (root) shownUnder(root, box, found);
  });
  return found;
}

/** The shown node that holds a point. A point on a border belongs to the higher side. */
export function shownAt(roots: Roots, x: number, y: number, z: number): ChunkNode | undefined {
  const chunkX = Math.floor(x / CHUNK_CELLS);
  const chunkY = Math.floor(y / CHUNK_CELLS);
  const chunkZ = Math.floor(z / CHUNK_CELLS);
  let node = roots.get(rootKey(chunkX >> ROOT_LEVEL, chunkY >> ROOT_LEVEL, chunkZ >> ROOT_LEVEL));
  while (node && !node.isShown) {
    if (node.shownWithin === 0) return undefined;
    const bit = node.level - 1;
    node = node.children![((chunkX >> bit) & 1) | (((chunkY >> bit) & 1) << 1) | (((chunkZ >> bit) & 1) << 2)];
  }
  return node;
}
