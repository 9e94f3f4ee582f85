import { BaseTerrain } from '../../../components/terrain.js';
import { resource } from '../../../src/ecs/index.js';
import type { Simulation } from '../../simulation.js';
import { fingerprintOf } from './fingerprint.js';
import { newId, type Revision, type WorldEntry, type WorldStore, type Write } from './store.js';

/**
 * `copied`: another tab moved the world on, and this one goes on in a copy. `restored`: another tab had deleted it.
 * `torn`: a system threw during a tick, and nothing more will be saved.
 */
export type SaveEvent = { kind: 'saved' | 'copied' | 'restored' | 'torn' } | { kind: 'failed'; error: unknown };

/** Keeps one open world in the store. Its methods never reject: what happens is reported. */
export class Saver {
  id: string;
  copyId = newId();
  name: string;
  private readonly writer = newId();
  private readonly base: Revision | undefined;
  private readonly commandsAtOpening: number;
  private sequence = 0;
  /** The newest state known to be in the store. */
  private stored: { sequence: number; fingerprint: string } | undefined;
  private parkedFingerprint: string | undefined;
  private isWanted: boolean;
  private isStopped = false;
  private underWay: Promise<unknown> = Promise.resolve();

  /** A world given only by name is new, and stays out of the store until it is played or `keep` is called. */
  constructor(
    private readonly store: WorldStore,
    private readonly sim: Simulation,
    world: WorldEntry | { name: string },
    private readonly report: (event: SaveEvent) => void,
  ) {
    const entry = 'id' in world ? world : undefined;
    this.id = entry?.id ?? newId();
    this.name = world.name;
    this.base = entry?.revision;
    this.isWanted = entry !== undefined;
    this.stored = entry && { sequence: 0, fingerprint: fingerprintOf(sim.world) };
    this.commandsAtOpening = sim.commandsReceived;
  }

  /** False once the world's state cannot be trusted, or it is closed. The last good save then stays. */
  get isActive(): boolean {
    return !this.isStopped && !this.sim.tornBy;
  }

  /** Stores the world even if it has not been played. */
  keep(): Promise<boolean> {
    this.isWanted = true;
    return this.save();
  }

  /** Saves if anything has changed, after any save under way. False if there is work that could not be stored. */
  save(): Promise<boolean> {
    const saving = this.underWay.then(() =>
      this.ifChanged(async (fingerprint) => {
        const write = this.nextWrite();
        await this.commit({ ...write, bytes: await this.sim.save() }, fingerprint);
      }),
    );
    this.underWay = saving;
    return saving;
  }

  /** For a tab that may be gone after this task: it waits for neither a worker nor a save under way. */
  saveNow(): Promise<boolean> {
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

  private async ifChanged(save: (fingerprint: string) => Promise<void>): Promise<boolean> {
    if (this.sim.tornBy && !this.isStopped) {
      this.isStopped = true;
      this.report({ kind: 'torn' });
    }
    // A world that only runs by itself has not been played.
    const wasPlayed = this.sim.commandsReceived > this.commandsAtOpening;
    if (!this.isActive || !(this.isWanted || wasPlayed)) return true;
    try {
      const fingerprint = fingerprintOf(this.sim.world);
      if (fingerprint !== this.stored?.fingerprint) await save(fingerprint);
      return true;
    } catch (error) {
      this.report({ kind: 'failed', error });
      return false;
    }
  }

  private nextWrite(): Omit<Write, 'bytes'> {
    const { id, copyId, name, base, writer } = this;
    const { seed } = resource(this.sim.world, BaseTerrain);
    return { id, copyId, name, base, seed, savedAt: Date.now(), revision: { writer, sequence: ++this.sequence } };
  }

  private async commit(write: Write, fingerprint: string): Promise<void> {
    const { sequence } = write.revision;
    const isOvertaken = () => sequence < (this.stored?.sequence ?? 0);
    if (isOvertaken()) return;
    const { entry, wasMissing } = await this.store.write(write);
    if (isOvertaken()) return;
    const wasCopied = entry.id !== this.id;
    const wasRestored = wasMissing && this.stored !== undefined;
    if (wasCopied) [this.id, this.copyId] = [entry.id, newId()];
    this.name = entry.name;
    this.stored = { sequence, fingerprint };
    this.report({ kind: wasCopied ? 'copied' : wasRestored ? 'restored' : 'saved' });
  }
}
