// Tallies an edit, an undo or a redo. That costs many times what logging it does, and most tallies are never read. So
// where the rock that it met can be made again from a short list of edits, the list is kept and the work is put off.
import { forEachCell, grow, middleOf, type Box } from '../math/box.js';
import { distance, perAxis } from '../math/vector.js';
import { once } from '../state/deferred.js';
import { BRICK_CELLS, brickGrid } from '../terrain/bricks.js';
import { gridBox, splitIntoGrids, type Grid } from '../terrain/grid.js';
import type { Samples } from '../terrain/sampling.js';
import { runUpdate, type Block } from './block.js';
import { editVoxels, type Voxels } from './brush.js';
import { cellsAround, editBounds, isHard, marginOf, type Edit } from './edit.js';
import type { EditedTerrain } from './edited-terrain.js';
import type { GridRock, GroundMaterials } from './ground-materials.js';
import type { LogPosition } from './log.js';
import type { StrokeExtent } from './strokes.js';
import { distanceToEdit } from './shape.js';
import { addTally, emptyTally, GridTally, netOf, type Tally } from './tally.js';

/** Edits of the latest strokes whose tallies are remembered, for an undo. One that is put off holds a kilobyte or two. */
const KEPT_TALLIES = 2048;

/** The most edits that are kept to make the rock again. Replaying it costs about as much as the tally does. */
const LONGEST_HISTORY = 256;
/** What an edit with a patch counts for in it. */
const PATCH_WEIGHT = 16;
/** With more edits than this nearby, it is not worth looking for those that matter. */
const CROWD = 4096;

/** It gives the same whenever it is called, whatever has happened since. */
export type LazyTally = () => Tally;

function atOnce(tally: Tally): LazyTally {
  return () => tally;
}

export const sumOf = (tallies: readonly LazyTally[]): Tally =>
  tallies.reduce((sum, each) => addTally(sum, each()), emptyTally());

/** A long, slanted sweep leaves most of its bounds alone. */
export function canReach(edit: Edit, grid: Grid): boolean {
  if (
    edit.shape !== 'sphere' ||
    edit.tool === 'raise' ||
    (edit.reach[0] < BRICK_CELLS && distance(edit.from, edit.to) < BRICK_CELLS)
  )
    return true;
  const box = gridBox(grid);
  const middle = middleOf(box);
  return distanceToEdit(edit, middle) <= distance(middle, box.max) + marginOf(edit);
}

/** Laying down one material moves no other, though the cells along its rim may seem to gain what their neighbours lose. */
function settle({ tool, stamp }: Edit, tally: Tally): Tally {
  const laysOne = stamp ? stamp.mode === 'add' && stamp.labels!.length <= 1 : tool === 'fill' || tool === 'paint';
  return laysOne ? netOf(tally) : tally;
}

/** An edit, and what it has done in the grids that have been looked at so far. */
interface Step {
  readonly edit: Edit;
  readonly tally: Tally;
}

/** What makes a brick as it was at a position of the log: a block to start from, if any, and the edits since. */
interface Past {
  readonly checkpoint?: Block;
  readonly history: readonly number[];
  readonly position: LogPosition;
}

const onlyTakesAway = ({ edit }: Step): boolean => edit.tool === 'carve' && isHard(edit) && edit.strength === 1;

function bricksReachedBy(steps: Iterable<Step>): Iterable<Grid> {
  const bricks = new Map<string, Grid>();
  for (const { edit } of steps) {
    const { min, max } = cellsAround(editBounds(edit));
    const cells: Box = { min, max: perAxis((axis) => max[axis] - 1) };
    forEachCell(cells, BRICK_CELLS, (x, y, z) => {
      const key = `${x},${y},${z}`;
      if (bricks.has(key)) return;
      const grid = brickGrid(x * BRICK_CELLS, y * BRICK_CELLS, z * BRICK_CELLS);
      if (canReach(edit, grid)) bricks.set(key, grid);
    });
  }
  return bricks.values();
}

/** Its results depend only on the terrain and the log. */
export class ChangeMeter {
  /** By stroke, oldest first: its edits' tallies, and the log's rewinds when it began. */
  private readonly recent = new Map<number, { tallies: LazyTally[]; rewinds: number }>();
  private keptCount = 0;

  private readonly ground: EditedTerrain;

  constructor(private readonly materials: GroundMaterials) {
    this.ground = materials.ground;
  }

  private tallyEach(before: Voxels, steps: readonly Step[], readAround?: () => Samples): void {
    const { terrain } = this.ground;
    const cells = new GridTally(terrain, before.grid, readAround);
    editVoxels(before, terrain.stepsPerMetre, (editor) => {
      for (const { edit, tally } of steps) {
        editor.apply(edit);
        cells.compare(before, (before = editor.copy()), tally);
      }
    });
  }

  /** The edits in effect in a box, and those of the stroke `revived`, if they are few. A function cannot be trusted to wait. */
  private shortHistory(box: Box, revived?: number): number[] | undefined {
    const { log, terrain } = this.ground;
    if (!terrain.isPortable || log.isCrowded(box, CROWD)) return undefined;
    const history = log.touching(box, 0, revived);
    const weight = history.reduce((sum, index) => sum + (log.patched.has(index) ? PATCH_WEIGHT : 1), 0);
    return weight <= LONGEST_HISTORY ? history : undefined;
  }

  private partIn(grid: Grid, history: readonly number[]): number[] {
    const box = gridBox(grid);
    return history.filter((index) => this.ground.log.liesIn(index, box));
  }

  private tallyEdit(edit: Edit, cells: Box, read: (grid: Grid) => GridRock): Tally {
    const step = { edit, tally: emptyTally() };
    for (const grid of edit.patch?.length === 0 ? [] : splitIntoGrids(cells)) {
      if (!canReach(edit, grid)) continue;
      const { voxels, readAround } = read(grid);
      this.tallyEach(voxels, [step], readAround);
    }
    return settle(edit, step.tally);
  }

  /** Call it once for each edit, just before it joins that stroke in the log. */
  ofEdit(edit: Edit, stroke: number): LazyTally {
    const { ground, materials, recent } = this;
    const cells = cellsAround(editBounds(edit));
    const history = this.shortHistory(cells);
    const tally = history
      ? once(() => this.tallyEdit(edit, cells, (grid) => materials.replay(grid, this.partIn(grid, history))))
      : atOnce(this.tallyEdit(edit, cells, (grid) => materials.read(grid)));

    if (stroke === ground.log.strokes.count) recent.set(stroke, { tallies: [], rewinds: ground.log.position.rewinds });
    this.remember(stroke, tally);
    return tally;
  }

  /** Forgets the oldest strokes to make room. One that is too long by itself has its first tallies summed instead. */
  private remember(stroke: number, tally: LazyTally): void {
    const kept = this.recent.get(stroke)?.tallies;
    if (!kept) return;
    if (kept.push(tally) > KEPT_TALLIES) kept.splice(0, 2, atOnce(sumOf(kept.slice(0, 2))));
    else this.keptCount++;
    for (const [oldest, { tallies }] of this.recent) {
      if (this.keptCount <= KEPT_TALLIES || oldest === stroke) return;
      this.recent.delete(oldest);
      this.keptCount -= tallies.length;
    }
  }

  /**
   * What having a stroke does to the world as it is now, against not having it. Where no other edit has come after it,
   * that is the sum of its edits' tallies; elsewhere, the difference between the two worlds.
   */
  ofStroke(extent: StrokeExtent): LazyTally {
    const { log, checkpoints } = this.ground;
    const { stroke, firstEdit } = extent;
    const bricks = grow(extent.box, BRICK_CELLS + 2);
    const kept = this.recent.get(stroke);
    if (kept && log.isUndisturbed(extent, bricks, kept.rewinds)) {
      const tallies = [...kept.tallies];
      return once(() => sumOf(tallies));
    }
    const history = this.shortHistory(bricks, stroke);
    const { position } = log;
    if (history)
      return once(() => this.tallyStroke(extent, (grid) => ({ history: this.partIn(grid, history), position })));
    return atOnce(
      this.tallyStroke(extent, (grid) => {
        const checkpoint = checkpoints.latest(grid, firstEdit);
        return { checkpoint, history: log.touching(gridBox(grid), checkpoint?.edits, stroke), position };
      }),
    );
  }

  private tallyStroke(extent: StrokeExtent, pastOf: (grid: Grid) => Past): Tally {
    const { log } = this.ground;
    const [steps, sum] = [new Map<number, Step>(), emptyTally()];
    for (let index = extent.firstEdit; index <= extent.lastEdit; index++)
      if (log.strokeOf[index] === extent.stroke) steps.set(index, { edit: log.edit(index), tally: emptyTally() });
    for (const grid of bricksReachedBy(steps.values())) this.tallyStrokeIn(grid, pastOf(grid), extent, steps, sum);
    for (const { edit, tally } of steps.values()) addTally(sum, settle(edit, tally));
    return sum;
  }

  private tallyStrokeIn(
    grid: Grid,
    { checkpoint, history, position }: Past,
    { stroke, firstEdit }: StrokeExtent,
    steps: Map<number, Step>,
    difference: Tally,
  ): void {
    const { log, terrain, checkpoints } = this.ground;
    const replay = (base: Block | undefined, indices: number[]) =>
      runUpdate({ grid, base, pending: log.pack(indices), position }, terrain);
    const later = history.filter((index) => index >= firstEdit);
    const others = later.filter((index) => log.strokeOf[index] !== stroke);
    if (later.length === others.length) return;
    const start = replay(checkpoint, history.slice(0, history.length - later.length));
    checkpoints.keep(start.checkpoints);
    const own = others.length === 0 ? later.map((index) => steps.get(index)!) : [];
    // Where all edits take away, their sum is the difference, which is quicker to find.
    if (!own.every(onlyTakesAway)) return this.tallyEach(start.block, own);
    new GridTally(terrain, grid).compare(
      replay(start.block, others).block,
      replay(start.block, later).block,
      difference,
    );
  }
}
