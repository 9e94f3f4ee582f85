import { wrap, type Remote } from 'comlink';
import { InputError } from '../validation/parse.js';
import type { Executor, JobInput, JobName, JobResult } from './jobs.js';
import type { SpawnThread, Thread } from './thread.js';
import type { TerrainDescription, WorkerApi } from './worker-api.js';

/** One running and two waiting, so that a worker has work while the main thread is busy drawing. */
const JOBS_PER_WORKER = 3;
/** A job that has outlived this many workers is taken to be what kills them. */
const MAX_DEATHS = 5;
/** A browser says nothing when a worker is terminated, so silence counts as death. The wait doubles on each retry. */
const PATIENCE_SECONDS = 5;

interface Task {
  readonly name: JobName;
  readonly input: JobInput<JobName>;
  /** Workers that died while it was first in their queue. */
  deaths: number;
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

interface Member {
  readonly thread: Thread;
  readonly api: Remote<WorkerApi>;
  readonly tasks: Set<Task>;
  silentSeconds: number;
}

/** Comlink carries only an error's name, message and stack. */
const withItsClass = (error: unknown): unknown =>
  error instanceof Error && error.name === 'InputError' ? new InputError(error.message) : error;

/** Workers start when first needed. One that dies is replaced, and its jobs are redone. */
export class WorkerPool implements Executor {
  readonly name = 'workers';
  readonly blocks = false;
  readonly capacity: number;
  private readonly members = new Set<Member>();
  private watchdog: ReturnType<typeof setInterval> | undefined;
  private isDisposed = false;

  constructor(
    private readonly size: number,
    private readonly terrain: TerrainDescription,
    private readonly spawnThread: SpawnThread,
  ) {
    this.capacity = size * JOBS_PER_WORKER;
  }

  run<Name extends JobName>(name: Name, input: JobInput<Name>): Promise<JobResult<Name>> {
    return new Promise((resolve, reject) => this.assign({ name, input, deaths: 0, resolve, reject }));
  }

  async dispose(): Promise<void> {
    this.isDisposed = true;
    await Promise.all([...this.members].map((member) => this.retire(member, 'the world was disposed')));
  }

  private assign(task: Task): void {
    if (this.isDisposed) return task.reject(new Error('the world was disposed'));
    const [leastBusy] = [...this.members].sort((a, b) => a.tasks.size - b.tasks.size);
    const member = this.members.size < this.size && leastBusy?.tasks.size !== 0 ? this.start() : leastBusy;
    member.tasks.add(task);
    this.noteLoad(member);
    const finish = (settle: (outcome: unknown) => void) => (outcome: unknown) => {
      if (!member.tasks.delete(task)) return;
      member.silentSeconds = 0;
      this.noteLoad(member);
      settle(outcome);
    };
    member.api.run(task.name, task.input).then(
      finish((result) => task.resolve(result)),
      finish((error) => task.reject(withItsClass(error))),
    );
  }

  private start(): Member {
    const thread = this.spawnThread((reason) => void this.retire(member, reason));
    const member: Member = { thread, api: wrap(thread.endpoint), tasks: new Set(), silentSeconds: 0 };
    member.api.configure(this.terrain).catch((error: Error) => this.retire(member, error.message));
    this.members.add(member);
    return member;
  }

  private async retire(member: Member, reason: string): Promise<void> {
    if (!this.members.delete(member)) return;
    const orphans = [...member.tasks];
    member.tasks.clear();
    this.noteLoad(member);
    // The rest had not begun.
    if (orphans.length > 0) orphans[0].deaths++;
    for (const task of orphans) {
      try {
        if (task.deaths === MAX_DEATHS) throw new Error(`a worker died ${MAX_DEATHS} times on one job: ${reason}`);
        this.assign(task);
      } catch (error) {
        task.reject(error);
      }
    }
    member.thread.setBusy(true);
    await member.thread.stop();
  }

  /** The watchdog runs only while there is work. It counts its own beats, so a stalled main thread blames no worker. */
  private noteLoad(member: Member): void {
    member.thread.setBusy(member.tasks.size > 0);
    if ([...this.members].some(({ tasks }) => tasks.size > 0)) {
      this.watchdog ??= setInterval(() => this.checkSilence(), 1000);
    } else {
      clearInterval(this.watchdog);
      this.watchdog = undefined;
    }
  }

  private checkSilence(): void {
    for (const member of [...this.members]) {
      const [oldest] = member.tasks;
      if (oldest && ++member.silentSeconds > PATIENCE_SECONDS << oldest.deaths) {
        void this.retire(member, 'it stopped answering');
      }
    }
  }
}
