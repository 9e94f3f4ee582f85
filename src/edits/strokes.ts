import { enclose, grow, intersection, overlaps, volumeOf, type Box } from '../math/box.js';
import { scramble, scrambleCell } from '../math/random.js';
import { withRoom } from '../state/with-room.js';
import { BRICK_CELLS } from '../terrain/bricks.js';

/** A stroke is a group of edits that are undone together. Edits by systems have this one, and are never undone. */
export const NO_STROKE = 0;

/** An undone stroke can be redone until its player's next stroke discards it. The numbers are part of the save format. */
const ACTIVE = 0;
const UNDONE = 1;
export const DISCARDED = 2;

/** Where a stroke begins and ends in the log, and all that it touches. */
export interface StrokeExtent {
  readonly stroke: number;
  readonly firstEdit: number;
  readonly lastEdit: number;
  readonly box: Box;
  /** The cubic metres in its edits' bounds, added up. */
  readonly volume: number;
  /** The same for their footprints, without what each shares with the one before. */
  readonly footprint: number;
}

/** Rock is made in whole bricks. On average, those that a box touches fill as much space as this does. */
export const footprintOf = (bounds: Box): Box => grow(bounds, BRICK_CELLS / 2);

export type Rewind = 'undo' | 'redo';

/** One player's undo and redo stacks. */
type History = Record<Rewind, number[]>;

/** The numbers kept of an extent: its first and last edit, its box's min and max, its volume and its footprint. */
const EXTENT_LENGTH = 10;

/** The strokes of an edit log, and each player's undo and redo stacks. */
export class Strokes {
  /** Includes NO_STROKE. */
  count = 1;
  /** ACTIVE, UNDONE or DISCARDED, by stroke. */
  states = new Uint8Array(1);
  /** A player's id, by stroke. */
  players = new Uint32Array(1);
  /** A sum over the states and players, so that the hash need not read them all. */
  checksum = 0;

  private extents = new Float64Array(0);
  private readonly histories = new Map<number, History>();
  /** By player, of the last edit in any stroke of theirs. */
  private readonly latest = new Map<number, { stroke: number; footprint: Box }>();

  private historyOf(player: number): History {
    if (!this.histories.has(player)) this.histories.set(player, { undo: [], redo: [] });
    return this.histories.get(player)!;
  }

  private extentOf(stroke: number): StrokeExtent {
    const part = (n: number) => this.extents[EXTENT_LENGTH * stroke + n];
    const box: Box = { min: [part(2), part(3), part(4)], max: [part(5), part(6), part(7)] };
    return { stroke, firstEdit: part(0), lastEdit: part(1), box, volume: part(8), footprint: part(9) };
  }

  private setState(stroke: number, state: number): void {
    this.checksum = (this.checksum + Math.imul(state - this.states[stroke], scramble(stroke))) | 0;
    this.states[stroke] = state;
  }

  /** Whether a stroke's edits are in effect. */
  isActive(stroke: number): boolean {
    return this.states[stroke] === ACTIVE;
  }

  /** How many strokes a player can undo, or redo. */
  depth(way: Rewind, player: number): number {
    return this.historyOf(player)[way].length;
  }

  nextTo(way: Rewind, player: number): StrokeExtent | undefined {
    const stroke = this.historyOf(player)[way].at(-1);
    return stroke === undefined ? undefined : this.extentOf(stroke);
  }

  /**
   * The stroke for a player's next edit: `current` if it is theirs, active, not full and there is nothing to redo; else
   * a new one.
   */
  after(player: number, current = NO_STROKE, isFull?: (extent: StrokeExtent) => boolean): number {
    const goesOn = current !== NO_STROKE && this.players[current] === player && this.isActive(current);
    return goesOn && !isFull?.(this.extentOf(current)) && this.depth('redo', player) === 0 ? current : this.count;
  }

  /** Cubic metres by which an edit with these bounds would add to a stroke's footprint. */
  growthOf(stroke: number, bounds: Box): number {
    const [next, last] = [footprintOf(bounds), this.latest.get(this.players[stroke])];
    const isShared = last?.stroke === stroke && overlaps(next, last.footprint);
    return volumeOf(next) - (isShared ? volumeOf(intersection(next, last.footprint)) : 0);
  }

  /** Adds the edit of this index and bounds to a stroke. One that is new becomes `player`'s. */
  extend(stroke: number, player: number, edit: number, bounds: Box): void {
    const isNew = stroke === this.count;
    if (isNew) this.begin(player);
    const { firstEdit, box, volume, footprint } = isNew
      ? { firstEdit: edit, box: bounds, volume: 0, footprint: 0 }
      : this.extentOf(stroke);
    const { min, max } = enclose(box, bounds);
    const sums = [volume + volumeOf(bounds), footprint + this.growthOf(stroke, bounds)];
    this.extents.set([firstEdit, edit, ...min, ...max, ...sums], EXTENT_LENGTH * stroke);
    this.latest.set(this.players[stroke], { stroke, footprint: footprintOf(bounds) });
  }

  private begin(player: number): void {
    const history = this.historyOf(player);
    for (const stroke of history.redo.splice(0)) this.setState(stroke, DISCARDED);
    const stroke = this.count++;
    this.states = withRoom(this.states, this.count);
    this.players = withRoom(this.players, this.count);
    this.extents = withRoom(this.extents, EXTENT_LENGTH * this.count);
    this.players[stroke] = player;
    this.checksum = (this.checksum + scrambleCell(stroke, player, 0)) | 0;
    history.undo.push(stroke);
  }

  /** Switches the next stroke of a player's off or on, and gives it if there is one. The log's `rewind` calls it. */
  rewind(way: Rewind, player: number): StrokeExtent | undefined {
    const history = this.historyOf(player);
    const stroke = history[way].pop();
    if (stroke === undefined) return undefined;
    history[way === 'undo' ? 'redo' : 'undo'].push(stroke);
    this.setState(stroke, way === 'undo' ? UNDONE : ACTIVE);
    return this.extentOf(stroke);
  }

  /** Sets which strokes are undone. Call it after rebuilding a log with `append`, before anything reads it. */
  restore(states: ArrayLike<number>): void {
    for (const history of this.histories.values()) {
      const strokes = history.undo;
      for (const stroke of strokes) this.setState(stroke, states[stroke]);
      history.undo = strokes.filter((stroke) => states[stroke] === ACTIVE);
      history.redo = strokes.filter((stroke) => states[stroke] === UNDONE).reverse();
    }
  }
}
