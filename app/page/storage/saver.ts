import { BaseTerrain } from '../../../components/terrain.js';
import { resource } from '../../../src/ecs/index.js';
import { observeTimeline } from '../../../src/replay/observe.js';
import type { Simulation } from '../../simulation.js';
import { Activity } from './activity.js';
import { fingerprintOf } from './fingerprint.js';
import { Journal } from './journal.js';
import type { Revision, Write } from './revision.js';
import { newId, type StoredWorld, type WorldStore } from './store.js';

/**
 * `copied`: another tab saved a newer revision, and this one continues in a copy. `restored`: another tab had deleted it.
 * `torn`: a system threw during a tick, and nothing more will be saved.
 */
export type SaveEvent = { kind: 'saved' | 'copied' | 'restored' | 'torn' } | { kind: 'failed'; error: unknown };

/** A closing tab has time to compress a save of up to this size. A larger world leaves only its journal. */
const SMALL_SAVE_BYTES = 1 << 18;

/** Keeps one open world in the store. Its methods never reject: what happens is reported. */
export class Saver {
  id: string;
  copyId = newId();
  name: string;
  readonly activity: Activity;
  private readonly journal = new Journal();
  private readonly writer = newId();
  private readonly base: Revision | undefined;
  private sequence = 0;
  /** The first save to hold the player's latest action. */
  private played = 0;
  /** The newest state known to be in the store. */
  private stored: { sequence: number; fingerprint: string; size: number } | undefined;
  private parkedFingerprint: string | undefined;
  private isKept = false;
  /** Another tab has played on in this world, or deleted it. */
  private isSuperseded = false;
  private isStopped = false;
  private underWay: Promise<unknown> = Promise.resolve();

  /** Nothing is written until the world is played. One given only by name is new, and `keep` stores it unplayed. */
  constructor(
    private readonly store: WorldStore,
    private readonly sim: Simulation,
    world: StoredWorld | { name: string },
    private readonly report: (event: SaveEvent) => void,
  ) {
    const opened = 'entry' in world ? world : undefined;
    this.id = opened?.entry.id ?? newId();
    this.name = ('entry' in world ? world.entry : world).name;
    this.base = opened?.entry.revision;
    this.stored = opened && { sequence: 0, fingerprint: fingerprintOf(sim.world), size: opened.bytes.length };
    const { journal } = this;
    const activity = (this.activity = new Activity(sim.world));
    observeTimeline(sim.world, {
      onCommand: (command) => (journal.addCommand(command), activity.noteCommand(command)),
      afterTick: () => (journal.addTick(), activity.noteTick()),
    });
  }

  /** False once the world's state cannot be trusted, or it is closed. The last good save then stays. */
  get isActive(): boolean {
    return !this.isStopped && !this.sim.tornBy;
  }

  /** Bytes in the newest save that is stored. */
  get size(): number {
    return this.stored?.size ?? 0;
  }

  /** Stores a new world even if it has not been played. */
  keep(): Promise<boolean> {
    this.isKept = true;
    return this.save();
  }

  /** Saves if anything has changed, after any save under way. False if there is work that could not be stored. */
  save(): Promise<boolean> {
    const saving = this.underWay.then(() =>
      this.ifChanged(
        async (fingerprint) => {
          const write = this.nextWrite();
          await this.commit({ ...write, bytes: await this.sim.save() }, fingerprint);
        },
        () => this.forgetJournal(),
      ),
    );
    this.underWay = saving;
    return saving;
  }

  /** Stores at once what the player has done since the last save. False if only a whole save can. */
  keepJournal(): boolean {
    if (!this.isActive || this.isIdle()) return true;
    const bytes = this.stored && this.journal.encode();
    return bytes !== undefined && this.store.journals.keep({ ...this.nextWrite(), bytes });
  }

  /** For a tab that may be gone after this task: what was played is safe before the call returns. */
  saveNow(): Promise<boolean> {
    const isLarge = this.size > SMALL_SAVE_BYTES;
    if (this.keepJournal() && isLarge) return this.save();
    const saving = this.ifChanged(async (fingerprint) => {
      // A closing tab is told twice: that it is hidden, and that it is going.
      if (fingerprint === this.parkedFingerprint) return;
      const write = { ...this.nextWrite(), bytes: this.sim.saveNow() };
      this.parkedFingerprint = fingerprint;
      try {
        await this.store.park(write);
        await this.commit(write, fingerprint);
      } finally {
        this.parkedFingerprint = undefined;
      }
    });
    this.underWay = Promise.all([this.underWay, saving]).then(() => {});
    return saving;
  }

  /** Captures nothing more, and resolves once what was captured has been written. */
  async stop(): Promise<void> {
    this.isStopped = true;
    await this.underWay;
  }

  /** Whether the store has all that the player did, so that the world has at most run on by itself. */
  private isIdle(): boolean {
    if (this.activity.takePlay()) this.played = this.sequence + 1;
    return this.played <= (this.stored?.sequence ?? 0);
  }

  private mayWrite(): boolean {
    if (!this.isIdle()) return true;
    return this.stored ? this.played > 0 && !this.isSuperseded : this.isKept;
  }

  private forgetJournal(): void {
    this.journal.reduceToWait();
    this.store.journals.forgetUpTo({ writer: this.writer, sequence: this.sequence });
  }

  private async ifChanged(save: (fingerprint: string) => Promise<void>, otherwise?: () => void): Promise<boolean> {
    if (this.sim.tornBy && !this.isStopped) {
      this.isStopped = true;
      this.report({ kind: 'torn' });
    }
    if (!this.isActive) return true;
    try {
      const fingerprint = this.mayWrite() && fingerprintOf(this.sim.world);
      if (fingerprint && fingerprint !== this.stored?.fingerprint) await save(fingerprint);
      else otherwise?.();
      return true;
    } catch (error) {
      this.report({ kind: 'failed', error });
      return false;
    }
  }

  private nextWrite(): Omit<Write, 'bytes'> {
    const { id, copyId, name, base, writer } = this;
    const { seed } = resource(this.sim.world, BaseTerrain);
    const isIdle = this.isIdle() && this.stored !== undefined;
    const revision = { writer, sequence: ++this.sequence, played: this.played };
    this.journal.addSave(revision.sequence);
    return { id, copyId, name, base, seed, savedAt: Date.now(), revision, isIdle };
  }

  private async commit(write: Write, fingerprint: string): Promise<void> {
    const { sequence } = write.revision;
    const isOvertaken = () => sequence < (this.stored?.sequence ?? 0);
    if (isOvertaken()) return;
    const written = await this.store.write(write);
    if (isOvertaken()) return;
    this.isSuperseded = !written;
    if (!written) return;
    const { entry, wasMissing } = written;
    const wasCopied = entry.id !== this.id;
    const wasRestored = wasMissing && this.stored !== undefined;
    if (wasCopied) [this.id, this.copyId] = [entry.id, newId()];
    this.name = entry.name;
    this.stored = { sequence, fingerprint, size: write.bytes.length };
    this.journal.forgetUpTo(sequence);
    this.report({ kind: wasCopied ? 'copied' : wasRestored ? 'restored' : 'saved' });
  }
}
