// Stores a recording's commands in columns. Those with the same structure share a track, with one column for each value
// in them, which compresses several times better than a list of objects.
import * as z from 'zod/mini';
import type { SentCommand } from '../ecs/saved-data.js';
import { copyCommand } from '../state/copy-plain.js';
import { InputError } from '../validation/parse.js';

/** A value without its leaves: null for a leaf, or a list or object of further structures. */
type Structure = null | Structure[] | { [key: string]: Structure };

/** Longer lists are leaves, or each length would make a track of its own. So are those that may have holes. */
const LONGEST_SPLIT_LIST = 4;

const isBranch = (value: unknown): value is object =>
  Array.isArray(value)
    ? value.length <= LONGEST_SPLIT_LIST && !value.includes(undefined)
    : value?.constructor === Object;

const mapParts = <Part, Result>(branch: object, change: (part: Part) => Result): Result[] | Record<string, Result> =>
  Array.isArray(branch)
    ? (branch as Part[]).map(change)
    : Object.fromEntries(Object.entries(branch).map(([key, part]) => [key, change(part as Part)]));

function split(value: unknown, leaves: unknown[]): Structure {
  if (isBranch(value)) return mapParts(value, (part) => split(part, leaves));
  // The world may keep a payload and change it later.
  leaves.push(typeof value === 'object' ? copyCommand(value, 'command') : value);
  return null;
}

const join = (outline: Structure, nextLeaf: () => unknown): unknown =>
  outline === null ? nextLeaf() : mapParts(outline, (part: Structure) => join(part, nextLeaf));

export const tapeSchema = z.object({
  /** For each command, the ticks since the one before, and its track. */
  delays: z.array(z.uint32()),
  order: z.array(z.uint32()),
  tracks: z.array(z.object({ outline: z.custom<Structure>(), columns: z.array(z.array(z.unknown())) })),
});

type Tape = z.output<typeof tapeSchema>;

export class TapeWriter {
  private readonly tape: Tape = { delays: [], order: [], tracks: [] };
  private readonly trackNumbers = new Map<string, number>();

  constructor(private tick: number) {}

  write(tick: number, command: SentCommand): void {
    const { delays, order, tracks } = this.tape;
    const leaves: unknown[] = [];
    const outline = split(command, leaves);
    const key = JSON.stringify(outline);
    if (!this.trackNumbers.has(key))
      this.trackNumbers.set(key, tracks.push({ outline, columns: leaves.map(() => []) }) - 1);
    const track = this.trackNumbers.get(key)!;
    leaves.forEach((leaf, n) => tracks[track].columns[n].push(leaf));
    order.push(track);
    delays.push(tick - this.tick);
    this.tick = tick;
  }

  copy(): Tape {
    const { delays, order, tracks } = this.tape;
    const copied = tracks.map(({ outline, columns }) => ({ outline, columns: columns.map((column) => [...column]) }));
    return { delays: [...delays], order: [...order], tracks: copied };
  }
}

export type TimedCommand = [tick: number, SentCommand];

export function* readTape({ delays, order, tracks }: Tape, startTick: number): Generator<TimedCommand, undefined> {
  const rows = tracks.map(() => 0);
  let tick = startTick;
  for (const [n, track] of order.entries()) {
    if (track >= tracks.length || n >= delays.length) throw new InputError(`command ${n} is damaged`);
    const { outline, columns } = tracks[track];
    const row = rows[track]++;
    let column = 0;
    yield [(tick += delays[n]), join(outline, () => columns[column++]?.[row]) as SentCommand];
  }
}
