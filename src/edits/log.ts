import { overlaps, type Box } from '../math/box.js';
import { withRoom } from '../state/with-room.js';
import { gridWithin } from '../terrain/grid.js';
import { packedBytes, type PackedVolume } from '../volumes/packed.js';
import { editBounds, readRecord, RECORD_LENGTH, writeRecord, type Edit, type PackedEdits } from './edit.js';
import { cellsIn, EditIndex } from './edit-index.js';
import { cropStamps } from './stamp.js';
import { NO_STROKE, Strokes, type Rewind, type StrokeExtent } from './strokes.js';

/** A coordinate beyond the edge of the world. */
const NOWHERE = 0x7fffffff;

/** Scanning this many edits costs about as much as looking up one cell of the index. */
const FEW_EDITS = 16;
/** A box with more cells of the index is taken to hold every edit. That of a stroke can span the world. */
const MOST_COUNTED_CELLS = 4096;

/** A moment in the log's history: how many edits and how many undos or redos had happened. */
export interface LogPosition {
  edits: number;
  rewinds: number;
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
  readonly strokes = new Strokes();
  /**
   * Kept by log-codec.ts: the full pages, encoded, with their size and chained hash; then the range of edits in the
   * page being filled, and the size of their patches.
   */
  readonly pages = { sealed: [] as Uint8Array[], sealedBytes: 0, digest: '', first: 0, end: 0, patchBytes: 0 };

  /** For each edit, the whole-metre min and max of its bounds. */
  private bounds: Int32Array = new Int32Array(0);
  private readonly index = new EditIndex();
  private readonly rewound: StrokeExtent[] = [];

  get position(): LogPosition {
    return { edits: this.length, rewinds: this.rewound.length };
  }

  /** Rises with every change. */
  get revision(): number {
    return this.length + this.rewound.length;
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
    if (stroke !== NO_STROKE) this.strokes.extend(stroke, player, at, box);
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
    this.index.add(at, box);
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

  rewind(way: Rewind, player: number): void {
    const extent = this.strokes.rewind(way, player);
    if (extent) this.rewound.push(extent);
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

  /** Whether more than `limit` edits lie near a box. It costs little however many there are, and however large the box. */
  isCrowded(box: Box, limit = FEW_EDITS): boolean {
    return this.length > limit && (cellsIn(box) > MOST_COUNTED_CELLS || this.index.mostNear(box) > limit);
  }

  /** Whether an edit's bounds hold any sample of a box, be it in effect or not. */
  liesIn(edit: number, { min, max }: Box): boolean {
    const { bounds } = this;
    const at = 6 * edit;
    return (
      bounds[at] <= max[0] &&
      bounds[at + 3] >= min[0] &&
      bounds[at + 2] <= max[2] &&
      bounds[at + 5] >= min[2] &&
      bounds[at + 1] <= max[1] &&
      bounds[at + 4] >= min[1]
    );
  }

  private reaches(edit: number, box: Box, revived = NO_STROKE): boolean {
    return this.liesIn(edit, box) && (this.strokes.isActive(this.strokeOf[edit]) || this.strokeOf[edit] === revived);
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
    const consider = (edit: number) => void (this.reaches(edit, box, revived) && found.push(edit));
    if (this.length - since <= FEW_EDITS * cellsIn(box)) {
      for (let edit = since; edit < this.length; edit++) consider(edit);
      return found;
    }
    this.index.forEachNear(box, since, consider);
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
