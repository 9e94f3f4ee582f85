// Keeps a served world on disk, without holding up its ticks.
import * as fs from 'node:fs/promises';
import { TICKS_PER_SECOND } from '../../../src/ecs/index.js';
import { messageOf } from '../../../src/validation/parse.js';
import type { Simulation } from '../../simulation.js';
import { fileError, realPath } from '../files.js';

const SAVE_MILLISECONDS = 3000;
/** A large world is saved less often, so that saving takes at most this share of the time. */
const SAVING_SHARE = 0.2;
/** A recording is written whole each time, so it waits for this many ticks; and one that nobody keeps is begun again. */
const RECORDING_TICKS = 60 * TICKS_PER_SECOND;

/** The file is the old one or the new, whenever the process dies. The draft has one name, so that none pile up. */
async function replaceFile(path: string, content: Uint8Array): Promise<void> {
  try {
    const target = realPath(path);
    const draft = `${target}.tmp`;
    const { mode } = await fs.stat(target).catch(() => ({ mode: 0o666 }));
    await fs.rm(draft, { force: true });
    await fs.writeFile(draft, content, { flag: 'wx', flush: true, mode });
    await fs.rename(draft, target);
  } catch (cause) {
    throw fileError('write', path, cause as Error);
  }
}

export class Keeper {
  private savedAt = -1;
  private recordedAt: number;
  private writing: Promise<unknown> = Promise.resolve();
  private timer: NodeJS.Timeout | undefined;
  private isStopped = false;
  private trouble: string | undefined;

  constructor(
    private readonly sim: Simulation,
    private readonly paths: { save: string; recording?: string },
    private readonly log: (text: string) => void,
  ) {
    this.recordedAt = sim.tick;
  }

  /** Saves now, and from then on. It throws if the first save fails; later failures are logged, and tried again. */
  async start(): Promise<void> {
    await this.save();
    this.schedule(SAVE_MILLISECONDS);
  }

  private schedule(wait: number): void {
    if (this.isStopped) return;
    this.timer = setTimeout(() => void (this.writing = this.writing.then(() => this.keep())), wait);
  }

  private async keep(): Promise<void> {
    const startedAt = performance.now();
    try {
      await this.save();
      if (this.sim.tick >= this.recordedAt + RECORDING_TICKS) await this.record();
      if (this.trouble) this.log('Saving works again.');
      this.trouble = undefined;
    } catch (error) {
      if (this.trouble !== messageOf(error)) this.log(`${(this.trouble = messageOf(error))}. The dive goes on.`);
    }
    this.schedule(Math.max(SAVE_MILLISECONDS, (performance.now() - startedAt) / SAVING_SHARE));
  }

  private async save(): Promise<void> {
    const { tick } = this.sim;
    if (tick === this.savedAt) return;
    await replaceFile(this.paths.save, await this.sim.save());
    this.savedAt = tick;
  }

  private async record(): Promise<void> {
    const { sim, paths } = this;
    this.recordedAt = sim.tick;
    if (paths.recording === undefined) sim.restartRecording();
    else await replaceFile(paths.recording, await sim.recording());
  }

  /** Copies the last save aside, before one that a fault may have damaged takes its place. Gives the copy's name. */
  keepLastSave(): string {
    const copy = `${this.paths.save}.before-fault`;
    this.writing = this.writing
      .then(() => fs.copyFile(this.paths.save, copy))
      .catch((error) => this.log(messageOf(error)));
    return copy;
  }

  /** Writes both a last time. A world that has failed is not saved, but its recording shows how. */
  async stop(hasFailed: boolean): Promise<void> {
    this.isStopped = true;
    clearTimeout(this.timer);
    await this.writing;
    if (!hasFailed) await this.save();
    if (this.paths.recording !== undefined) await this.record();
  }
}
