// A write-ahead log. The simulation is deterministic, so the last save and the commands since are the world as it is
// now, in a few hundred bytes however large the world.
import * as z from 'zod/mini';
import { enqueue, sentCommandSchema } from '../../../src/ecs/commands.js';
import { TICKS_PER_SECOND } from '../../../src/ecs/index.js';
import type { SentCommand } from '../../../src/ecs/saved-data.js';
import { copyCommand } from '../../../src/state/copy-plain.js';
import { encodeExactly } from '../../../src/state/encode-exactly.js';
import { decodePlain } from '../../../src/state/plain-data.js';
import { wholeNumberIn } from '../../../src/validation/fields.js';
import { InputError, parse } from '../../../src/validation/parse.js';
import type { Simulation } from '../../simulation.js';

/** Replaying more would hold up the next visit. Only saves that keep failing let a journal grow so long. */
const MAX_TICKS = 60 * TICKS_PER_SECOND;
/** A wait with nothing to save is replayed for no longer than this, in which a coasting submarine comes to rest. */
const MAX_IDLE_TICKS = 10 * TICKS_PER_SECOND;

/** Ticks that ran, a command from outside, or the place where the save with that sequence number was captured. */
const entrySchema = z.union([
  z.object({ ticks: wholeNumberIn(0, MAX_TICKS) }),
  z.object({ command: sentCommandSchema }),
  z.object({ sequence: z.number() }),
]);

export type JournalEntry = z.output<typeof entrySchema>;

const entriesAfter = (entries: JournalEntry[], sequence: number): JournalEntry[] =>
  entries.slice(entries.findLastIndex((entry) => 'sequence' in entry && entry.sequence <= sequence) + 1);

/** What has happened in a world since the newest save that is known to be stored. */
export class Journal {
  private entries: JournalEntry[] = [];

  private get ticks(): number {
    return this.entries.reduce((sum, entry) => sum + ('ticks' in entry ? entry.ticks : 0), 0);
  }

  addCommand(command: SentCommand): void {
    // The world may keep a payload and change it later.
    this.entries.push({ command: { ...command, input: copyCommand(command.input, command.name) } });
  }

  addTick(): void {
    const last = this.entries.at(-1);
    if (last && 'ticks' in last) last.ticks++;
    else this.entries.push({ ticks: 1 });
  }

  /** A tab may close without hearing that a save was stored, so replay must be able to begin at any of them. */
  addSave(sequence: number): void {
    this.entries.push({ sequence });
  }

  forgetUpTo(sequence: number): void {
    this.entries = entriesAfter(this.entries, sequence);
  }

  /** For when nothing in it is worth saving. */
  reduceToWait(): void {
    this.entries = [{ ticks: Math.min(this.ticks, MAX_IDLE_TICKS) }];
  }

  /** Undefined if it is too long to replay. */
  encode(): Uint8Array | undefined {
    return this.ticks <= MAX_TICKS ? encodeExactly(this.entries) : undefined;
  }
}

/** The ticks and commands that followed the save with this sequence number. */
export function readJournal(bytes: Uint8Array, sequence: number): JournalEntry[] {
  let content: unknown;
  try {
    content = decodePlain(bytes);
  } catch (cause) {
    throw new InputError('journal: it is damaged', { cause });
  }
  const entries = parse('journal', z.array(entrySchema), content);
  return entriesAfter(entries, sequence).filter((entry) => !('sequence' in entry));
}

export function replayJournal(sim: Simulation, entries: JournalEntry[]): void {
  for (const entry of entries) {
    if ('ticks' in entry) sim.step(entry.ticks);
    else if ('command' in entry) enqueue(sim.world, entry.command);
  }
}
