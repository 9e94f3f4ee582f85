import { enclose, forEachCell, overlaps, volumeOf, type Box } from '../math/box.js';
import { scramble, scrambleCell } from '../math/random.js';
import { withRoom } from '../state/with-room.js';
import { gridWithin } from '../terrain/grid.js';
import { packedBytes, type PackedVolume } from '../volumes/packed.js';
import { editBounds, readRecord, RECORD_LENGTH, writeRecord, type Edit, type PackedEdits } from './edit.js';
import { cropStamps } from './stamp.js';

/** A stroke is a group of edits that are undone together. Edits by systems have this one, and are never undone. */
export const NO_STROKE = 0;

/** An undone stroke can be redone until its player's next stroke discards it. The numbers are part of the save format. */
const ACTIVE = 0;
const UNDONE = 1;
export const DISCARDED = 2;

/** Metres along the side of a cell of the spatial index. */
const INDEX_CELL = 32;

/** A coordinate beyond the edge of the world. */
const NOWHERE = 0x7fffffff;

/** Scanning this many edits costs about as much as looking up one cell of the index. */
const FEW_EDITS = 16;

/** Hashes a cell to 22 bits, as a Map holds only 2^24 keys. Collisions are harmless: results are checked by bounds. */
const cellKey = (x: number, y: number, z: number): number => scrambleCell(x, y, z) >> 10;

/** A moment in the log's history: how many edits and how many undos or redos had happened. */
export interface LogPosition {
  edits: number;
  rewinds: number;
}

/** Where a stroke begins and ends in the log, and all that it touches. */
export interface StrokeExtent {
  readonly stroke: number;
  readonly firstEdit: number;
  lastEdit: number;
  box: Box;
  /** The cubic metres in its edits' bounds, added up. */
  volume: number;
}

export type Rewind = 'undo' | 'redo';

/** One player's undo and redo stacks. */
type History = Record<Rewind, number[]>;

/** The first index in a sorted list whose value is at least `value`. */
function lowerBound(list: readonly number[], value: number): number {
  let [low, high] = [0, list.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (list[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Every edit ever made, in order. Entries are only ever appended; undo switches a stroke off. */
export class EditLog {
  length = 0;
  records: Int32Array = new Int32Array(0);
  strokeOf: Int32Array = new Int32Array(0);
  /** The edits that have a patch, by index. */
  readonly patched = new Map<number, Edit>();
  /** What its stamps are of, by id, and the bytes that they take in a save. */
  readonly volumes = new Map<string, PackedVolume>();
  volumeBytes = 0;
  /** ACTIVE, UNDONE or DISCARDED, by stroke. */
  strokeStates = new Uint8Array(1);
  /** A player's id, by stroke. */
  strokePlayers = new Uint32Array(1);
  /** Includes NO_STROKE. */
  strokeCount = 1;
  /** A sum over the strokes' states and players, so that the hash need not read them all. */
  strokeChecksum = 0;
  /**
   * Kept by log-codec.ts: the full pages, encoded, with their size and chained hash; then the range of edits in the
   * page being filled, and the size of their patches.
   */
  readonly pages = { sealed: [] as Uint8Array[], sealedBytes: 0, digest: '', first: 0, end: 0, patchBytes: 0 };

  /** For each edit, the whole-metre min and max of its bounds. */
  private bounds: Int32Array = new Int32Array(0);
  private readonly index = new Map<number, number[]>();
  private readonly extents: StrokeExtent[] = [];
  private readonly rewound: StrokeExtent[] = [];
  private readonly histories = new Map<number, History>();

  get position(): LogPosition {
    return { edits: this.length, rewinds: this.rewound.length };
  }

  /** Rises with every change. */
  get revision(): number {
    return this.length + this.rewound.length;
  }

  private historyOf(player: number): History {
    if (!this.histories.has(player)) this.histories.set(player, { undo: [], redo: [] });
    return this.histories.get(player)!;
  }

  /** Whether a stroke's edits are in effect. */
  isActive(stroke: number): boolean {
    return this.strokeStates[stroke] === ACTIVE;
  }

  /** How many strokes a player can undo, or redo. */
  depth(way: Rewind, player: number): number {
    return this.historyOf(player)[way].length;
  }

  /**
   * The stroke for a player's next edit: `current` if it is theirs, active, under `maxVolume` and there is nothing to
   * redo; else a new one.
   */
  strokeAfter(player: number, current = NO_STROKE, maxVolume = Infinity): number {
    const goesOn =
      current !== NO_STROKE && this.strokePlayers[current] === player && this.strokeStates[current] === ACTIVE;
    return goesOn && this.extents[current].volume < maxVolume && this.depth('redo', player) === 0
      ? current
      : this.strokeCount;
  }

  /** `edit` must be rounded already, as `roundEdit` and `readRecord` give it. A stroke that is new becomes `player`'s. */
  append(edit: Edit, stroke: number, player = 0): void {
    const at = this.length++;
    this.records = withRoom(this.records, this.length * RECORD_LENGTH);
    this.strokeOf = withRoom(this.strokeOf, this.length);
    this.bounds = withRoom(this.bounds, this.length * 6);
    writeRecord(edit, this.records, at * RECORD_LENGTH);
    this.strokeOf[at] = stroke;

    const box = editBounds(edit);
    const stamp = edit.stamp && { ...edit.stamp, volume: this.keep(edit.stamp.volume) };
    if (edit.patch) this.patched.set(at, { ...edit, stamp, grid: gridWithin(box) });
    // An empty patch changes nothing, so it is given bounds that reach nowhere.
    if (edit.patch?.length === 0) this.bounds[6 * at] = NOWHERE;
    else this.addToIndex(at, box);
    if (stroke === NO_STROKE) return;
    if (stroke === this.strokeCount) this.beginStroke({ stroke, firstEdit: at, lastEdit: at, box, volume: 0 }, player);
    const extent = this.extents[stroke];
    Object.assign(extent, { lastEdit: at, box: enclose(extent.box, box), volume: extent.volume + volumeOf(box) });
  }

  private keep(volume: PackedVolume): PackedVolume {
    if (!this.volumes.has(volume.id)) {
      this.volumes.set(volume.id, volume);
      this.volumeBytes += packedBytes(volume);
    }
    return this.volumes.get(volume.id)!;
  }

  private addToIndex(at: number, box: Box): void {
    for (let axis = 0; axis < 3; axis++) {
      this.bounds[6 * at + axis] = Math.ceil(box.min[axis]);
      this.bounds[6 * at + 3 + axis] = Math.floor(box.max[axis]);
    }
    forEachCell(box, INDEX_CELL, (x, y, z) => {
      const key = cellKey(x, y, z);
      if (!this.index.get(key)?.push(at)) this.index.set(key, [at]);
    });
  }

  private beginStroke(extent: StrokeExtent, player: number): void {
    const history = this.historyOf(player);
    for (const stroke of history.redo.splice(0)) this.setState(stroke, DISCARDED);
    const stroke = this.strokeCount++;
    this.strokeStates = withRoom(this.strokeStates, this.strokeCount);
    this.strokePlayers = withRoom(this.strokePlayers, this.strokeCount);
    this.strokePlayers[stroke] = player;
    this.strokeChecksum = (this.strokeChecksum + scrambleCell(stroke, player, 0)) | 0;
    this.extents[stroke] = extent;
    history.undo.push(stroke);
  }

  /** Sets which strokes are undone. Call it after rebuilding a log with `append`, before anything reads it. */
  restoreStrokeStates(states: ArrayLike<number>): void {
    for (const history of this.histories.values()) {
      const strokes = history.undo;
      for (const stroke of strokes) this.setState(stroke, states[stroke]);
      history.undo = strokes.filter((stroke) => states[stroke] === ACTIVE);
      history.redo = strokes.filter((stroke) => states[stroke] === UNDONE).reverse();
    }
  }

  private setState(stroke: number, state: number): void {
    const weight = scramble(stroke);
    this.strokeChecksum = (this.strokeChecksum + Math.imul(state - this.strokeStates[stroke], weight)) | 0;
    this.strokeStates[stroke] = state;
  }

  edit(index: number): Edit {
    return readRecord(this.records, index * RECORD_LENGTH, this.patched.get(index));
  }

  editsOf({ stroke, firstEdit, lastEdit }: StrokeExtent): Edit[] {
    const edits = [];
    for (let index = firstEdit; index <= lastEdit; index++)
      if (this.strokeOf[index] === stroke) edits.push(this.edit(index));
    return edits;
  }

  nextTo(way: Rewind, player: number): StrokeExtent | undefined {
    const stroke = this.historyOf(player)[way].at(-1);
    return stroke === undefined ? undefined : this.extents[stroke];
  }

  rewind(way: Rewind, player: number): void {
    const history = this.historyOf(player);
    const stroke = history[way].pop();
    if (stroke === undefined) return;
    history[way === 'undo' ? 'redo' : 'undo'].push(stroke);
    this.setState(stroke, way === 'undo' ? UNDONE : ACTIVE);
    this.rewound.push({ ...this.extents[stroke] });
  }

  /** Whether an undo or redo has invalidated samples of this box that were computed at that position. */
  hasRewound(box: Box, { edits, rewinds }: LogPosition): boolean {
    for (let n = rewinds; n < this.rewound.length; n++) {
      if (this.rewound[n].firstEdit < edits && overlaps(this.rewound[n].box, box)) return true;
    }
    return false;
  }

  /** Whether anything has happened in a box since a position, even if it has been undone again. */
  hasChanged(box: Box, { edits, rewinds }: LogPosition): boolean {
    return this.hasRewound(box, { edits: Infinity, rewinds }) || this.touches(box, edits);
  }

  /** Whether a stroke is the last thing in a box, and lies on what it lay on after that many rewinds. */
  isUndisturbed({ stroke, firstEdit, lastEdit }: StrokeExtent, box: Box, rewinds: number): boolean {
    const shifts = (other: StrokeExtent) =>
      other.stroke !== stroke && other.firstEdit < lastEdit && overlaps(other.box, box);
    return (
      !this.rewound.slice(rewinds).some(shifts) &&
      this.touching(box, firstEdit).every((edit) => this.strokeOf[edit] === stroke)
    );
  }

  /** Whether more than `limit` edits lie near a box. It costs little however many there are. */
  isCrowded(box: Box, limit = FEW_EDITS): boolean {
    let most = 0;
    forEachCell(box, INDEX_CELL, (x, y, z) => (most = Math.max(most, this.index.get(cellKey(x, y, z))?.length ?? 0)));
    return most > limit;
  }

  /** Whether an edit's bounds hold any sample of a box, be it in effect or not. */
  liesIn(edit: number, { min, max }: Box): boolean {
    const { bounds } = this;
    for (let axis = 0; axis < 3; axis++) {
      if (bounds[6 * edit + axis] > max[axis] || bounds[6 * edit + 3 + axis] < min[axis]) return false;
    }
    return true;
  }

  private reaches(edit: number, box: Box, revived = NO_STROKE): boolean {
    const stroke = this.strokeOf[edit];
    return this.liesIn(edit, box) && (this.strokeStates[stroke] === ACTIVE || stroke === revived);
  }

  /** Whether `touching` would find any. */
  touches(box: Box, since: number): boolean {
    if (this.length - since > FEW_EDITS) return this.touching(box, since).length > 0;
    for (let edit = since; edit < this.length; edit++) if (this.reaches(edit, box)) return true;
    return false;
  }

  /** The edits in effect, from index `since` on, that reach into a box, in order. The stroke `revived` counts even if it is undone. */
  touching(box: Box, since = 0, revived = NO_STROKE): number[] {
    const found: number[] = [];
    const { min, max } = box;
    const consider = (edit: number) => this.reaches(edit, box, revived) && found.push(edit);
    const cells = min.reduce((product, low, axis) => product * ((max[axis] - low) / INDEX_CELL + 1), 1);
    if (this.length - since <= FEW_EDITS * cells) {
      for (let edit = since; edit < this.length; edit++) consider(edit);
      return found;
    }
    forEachCell(box, INDEX_CELL, (x, y, z) => {
      const list = this.index.get(cellKey(x, y, z)) ?? [];
      for (let n = lowerBound(list, since); n < list.length; n++) consider(list[n]);
    });
    return found.sort((a, b) => a - b).filter((edit, n) => edit !== found[n - 1]);
  }

  /** With `within`, they can be applied only in that box, and are much smaller if there are stamps among them. */
  pack(indices: readonly number[], within?: Box): PackedEdits {
    const records = new Int32Array(indices.length * RECORD_LENGTH);
    const patched = new Map<number, Edit>();
    indices.forEach((edit, n) => {
      for (let part = 0; part < RECORD_LENGTH; part++) {
        records[n * RECORD_LENGTH + part] = this.records[edit * RECORD_LENGTH + part];
      }
      if (this.patched.has(edit)) patched.set(edit, this.patched.get(edit)!);
    });
    if (within && patched.size > 0) cropStamps(patched, within);
    return { indices: Int32Array.from(indices), records, patched };
  }
}
