import { overlaps, type Box } from '../math/box.js';
import { perAxis, type ReadonlyVec3 } from '../math/vector.js';
import { CHUNK_CELLS, chunkBox } from '../terrain/grid.js';

/** Roots are 4,096 m a side, and are never meshed themselves. */
export const ROOT_LEVEL = 7;

export const nodeKey = (level: number, x: number, y: number, z: number): string => `${level}:${x},${y},${z}`;

/** A cube of 32 cells a side, each 2 to the power of `level` metres. */
export class ChunkNode {
  readonly key: string;
  readonly box: Box;
  children: ChunkNode[] | undefined;
  /** How many are on show of this node and its descendants. */
  shownWithin = 0;
  isShown = false;
  /** While it is on show or being made ready. */
  entity: number | undefined;
  /** How many entities it has had. */
  loads = 0;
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

/** The nodes on show that overlap a box or touch it, at a face, an edge or a corner. */
export function shownTouching(nodes: Iterable<ChunkNode>, box: Box, found: ChunkNode[] = []): ChunkNode[] {
  for (const node of nodes) {
    if (node.shownWithin === 0 || !overlaps(node.box, box)) continue;
    if (node.isShown) found.push(node);
    else shownTouching(node.children!, box, found);
  }
  return found;
}

/** The node on show that holds a point. A point on a border belongs to the higher side. */
export function shownAt(roots: Iterable<ChunkNode>, x: number, y: number, z: number): ChunkNode | undefined {
  const chunkX = Math.floor(x / CHUNK_CELLS);
  const chunkY = Math.floor(y / CHUNK_CELLS);
  const chunkZ = Math.floor(z / CHUNK_CELLS);
  for (let node of roots) {
    const { at } = node;
    if (at[0] !== chunkX >> ROOT_LEVEL || at[1] !== chunkY >> ROOT_LEVEL || at[2] !== chunkZ >> ROOT_LEVEL) continue;
    while (!node.isShown) {
      if (node.shownWithin === 0) return undefined;
      const bit = node.level - 1;
      node = node.children![((chunkX >> bit) & 1) | (((chunkY >> bit) & 1) << 1) | (((chunkZ >> bit) & 1) << 2)];
    }
    return node;
  }
  return undefined;
}
