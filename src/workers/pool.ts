import { wrap, type Remote } from 'comlink';
import { InputError, messageOf } from '../validation/parse.js';
import type { Executor, Job } from './jobs.js';
import type { SpawnThread, Thread } from './thread.js';
import type { WorkerApi } from './worker-api.js';

/** One running and two waiting, so that a worker has work while the main thread is busy drawing. */
const JOBS_PER_WORKER = 3;
/** A job fails once this many workers have died while running it. As many may fail to start. */
const MAX_DEATHS = 5;
/** A browser has no event for a terminated worker, so one that is silent this long counts as dead. Doubles on retry. */
const TIMEOUT_SECONDS = 5;

interface Task<Context> {
  readonly job: Job<unknown, unknown, Context>;
  readonly input: unknown;
  /** Workers that died while it was first in their queue. */
  deaths: number;
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

interface PoolWorker<Context> {
  readonly thread: Thread;
  /** Kept, since Comlink makes a proxy at each look-up. */
  readonly run: Remote<WorkerApi>['run'];
  readonly tasks: Set<Task<Context>>;
  silentSeconds: number;
}

/** Comlink carries only an error's name, message and stack. */
const restoreErrorClass = (error: unknown): unknown =>
  error instanceof Error && error.name === 'InputError' ? new InputError(error.message) : error;

/**
 * Workers start when first needed, and each is sent `setup`. One that dies is replaced, and its jobs are retried.
 * If none can start, as when a bundler has left their script out, all jobs go to `fallback`.
 */
export class WorkerPool<Context> implements Executor<Context> {
  private readonly workers = new Set<PoolWorker<Context>>();
  private watchdog: ReturnType<typeof setInterval> | undefined;
  private state: 'starting' | 'started' | 'unavailable' = 'starting';
  private deaths = 0;
  private isDisposed = false;

  constructor(
    private readonly size: number,
    private readonly setup: unknown,
    private readonly spawnThread: SpawnThread,
    private readonly fallback: Executor<Context>,
  ) {}

  get name(): string {
    return this.state === 'unavailable' ? this.fallback.name : 'workers';
  }

  get capacity(): number {
    return this.state === 'unavailable' ? this.fallback.capacity : this.size * JOBS_PER_WORKER;
  }

  get blocks(): boolean {
    return this.state === 'unavailable' && this.fallback.blocks;
  }

  run<Input, Result>(job: Job<Input, Result, Context>, input: Input): Promise<Result> {
    return new Promise((resolve, reject) => this.assign({ job, input, deaths: 0, resolve, reject } as Task<Context>));
  }

  async dispose(): Promise<void> {
    this.isDisposed = true;
    this.stopWatchdog();
    await Promise.all([...this.workers].map((worker) => this.remove(worker, 'the world was disposed')));
  }

  private assign(task: Task<Context>): void {
    if (this.isDisposed) return task.reject(new Error('the world was disposed'));
    const [leastBusy] = [...this.workers].sort((a, b) => a.tasks.size - b.tasks.size);
    const canGrow = this.state !== 'unavailable' && this.workers.size < this.size;
    const worker = canGrow && leastBusy?.tasks.size !== 0 ? this.start() : leastBusy;
    if (!worker) return task.resolve(this.fallback.run(task.job, task.input));
    worker.tasks.add(task);
    this.updateBusy(worker);
    const finish = (settle: (outcome: unknown) => void) => (outcome: unknown) => {
      if (!worker.tasks.delete(task)) return;
      worker.silentSeconds = 0;
      this.updateBusy(worker);
      settle(outcome);
    };
    worker.run(task.job.name, task.input).then(
      finish((result) => task.resolve(result)),
      finish((error) => task.reject(restoreErrorClass(error))),
    );
  }

  private start(): PoolWorker<Context> | undefined {
    let thread: Thread;
    const onDeath = (reason: string) => {
      if (this.workers.has(worker) && ++this.deaths >= MAX_DEATHS) this.giveUpStarting(reason);
      void this.remove(worker, reason);
    };
    try {
      thread = this.spawnThread(onDeath);
    } catch (error) {
      if (this.state === 'started') throw error;
      return void this.giveUpStarting(messageOf(error));
    }
    const api = wrap<WorkerApi>(thread.endpoint);
    const worker: PoolWorker<Context> = { thread, run: api.run, tasks: new Set(), silentSeconds: 0 };
    api.configure(this.setup).then(
      () => (this.state = 'started'),
      (error: Error) => this.remove(worker, error.message),
    );
    this.workers.add(worker);
    return worker;
  }

  /** It does nothing once a worker has answered, since workers can then run here. */
  private giveUpStarting(reason: string): void {
    if (this.state !== 'starting') return;
    this.state = 'unavailable';
    console.warn(`Hadal's workers cannot start (${reason}), so this thread does their jobs. Is hadal/worker bundled?`);
  }

  private async remove(worker: PoolWorker<Context>, reason: string): Promise<void> {
    if (!this.workers.delete(worker)) return;
    const unfinished = [...worker.tasks];
    worker.tasks.clear();
    this.updateBusy(worker);
    // Only the first had begun.
    if (unfinished.length > 0 && this.state !== 'unavailable') unfinished[0].deaths++;
    for (const task of unfinished) {
      try {
        if (task.deaths === MAX_DEATHS) throw new Error(`a worker died ${MAX_DEATHS} times on one job: ${reason}`);
        this.assign(task);
      } catch (error) {
        task.reject(error);
      }
    }
    worker.thread.setBusy(true);
    await worker.thread.stop();
  }

  /** The watchdog counts intervals, not time, so a stalled main thread trips nothing. It stops itself when all is idle. */
  private updateBusy(worker: PoolWorker<Context>): void {
    worker.thread.setBusy(worker.tasks.size > 0);
    if (worker.tasks.size === 0 || this.watchdog) return;
    this.watchdog = setInterval(() => this.checkTimeouts(), 1000);
    // In Node, a busy worker keeps the process alive, and this must not.
    (this.watchdog as { unref?: () => void }).unref?.();
  }

  private stopWatchdog(): void {
    clearInterval(this.watchdog);
    this.watchdog = undefined;
  }

  private checkTimeouts(): void {
    if ([...this.workers].every(({ tasks }) => tasks.size === 0)) this.stopWatchdog();
    for (const worker of [...this.workers]) {
      const [oldest] = worker.tasks;
      if (oldest && ++worker.silentSeconds > TIMEOUT_SECONDS << oldest.deaths) {
        void this.remove(worker, 'it stopped answering');
      }
    }
  }
}
