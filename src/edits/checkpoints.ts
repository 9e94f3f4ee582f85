import { gridBox, type Grid } from '../terrain/grid.js';
import { bytesOf, type Block } from './block.js';
import type { EditLog } from './log.js';

const MAX_BYTES = 48 << 20;
const MAX_PER_GRID = 12;

const keyOf = ({ origin, size, stride }: Grid): string => `${origin.join()}/${size[0]}/${stride}`;

/** Drops the checkpoint that leaves the smallest gap for its age, so that recent ones stay dense. */
function dropOne(blocks: Block[]): void {
  const newest = blocks[blocks.length - 1].edits;
  const loss = (n: number) => (blocks[n + 1].edits - (blocks[n - 1]?.edits ?? 0)) / (newest - blocks[n].edits + 1);
  let cheapest = 0;
  for (let n = 1; n < blocks.length - 1; n++) if (loss(n) < loss(cheapest)) cheapest = n;
  blocks.splice(cheapest, 1);
}

/** Disposable copies of much-edited blocks, so that an undo or a return visit replays only a little of the log. */
export class Checkpoints {
  bytes = 0;
  /** Least recently used first; each list oldest first. */
  private readonly byGrid = new Map<string, Block[]>();

  constructor(private readonly log: EditLog) {}

  /** Removes a grid's checkpoints from the store, and returns those that no undo or redo has invalidated. */
  private take(key: string): Block[] {
    const blocks = this.byGrid.get(key) ?? [];
    this.byGrid.delete(key);
    for (const block of blocks) this.bytes -= bytesOf(block);
    return blocks.filter((block) => !this.log.hasRewound(gridBox(block.grid), block));
  }

  private put(key: string, blocks: Block[]): void {
    if (blocks.length > 0) this.byGrid.set(key, blocks);
    for (const block of blocks) this.bytes += bytesOf(block);
    while (this.bytes > MAX_BYTES) this.take(this.byGrid.keys().next().value!);
  }

  /** The one that includes the most of the log, short of the edit of index `before`. */
  latest(grid: Grid, before = Infinity): Block | undefined {
    if (this.byGrid.size === 0) return undefined;
    const key = keyOf(grid);
    const blocks = this.take(key);
    this.put(key, blocks);
    return blocks.findLast(({ edits }) => edits <= before);
  }

  /** Adds checkpoints, which must all be of one grid. */
  keep(added: readonly Block[]): void {
    if (added.length === 0) return;
    const key = keyOf(added[0].grid);
    const blocks = [...this.take(key), ...added].sort((a, b) => a.edits - b.edits);
    while (blocks.length > MAX_PER_GRID) dropOne(blocks);
    this.put(key, blocks);
  }
}
