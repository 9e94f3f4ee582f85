/** Times one job at a small, a usual and a ten-times size, and holds its growth to that of the job. */
import { median, report, rounded, time } from '../harness.js';

export interface Job {
  readonly name: string;
  /** What the sizes count. */
  readonly unit: string;
  /** The usual size. The small one is a tenth of it. */
  readonly usual: number;
  /** Sets up, untimed, and gives the work to time. What that returns counts as the memory that the job keeps. */
  prepare(size: number): (() => unknown) | Promise<() => unknown>;
}

/** The cost of a unit may double between the usual size and ten times that, as the work leaves the caches. */
const MOST_GROWTH = 2;
/** Quick jobs are repeated for about this long. */
const MILLISECONDS = 400;

function megabytesInUse(): number {
  globalThis.gc?.();
  globalThis.gc?.();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return (heapUsed + arrayBuffers) / 2 ** 20;
}

/** A job in another process gives what that process holds at the end: for a page, its JavaScript heap. */
export interface Outcome {
  processMegabytes?: number;
}

/** The median time of as many runs as fit, and at least one. */
async function timeRuns(job: Job, size: number): Promise<number> {
  const times: number[] = [];
  const end = performance.now() + MILLISECONDS;
  do times.push(await time(await job.prepare(size)));
  while (performance.now() < end);
  return median(times);
}

/** Timed too, since one run at this size is often long enough. */
async function runLargest(job: Job, size: number) {
  const before = megabytesInUse();
  const work = await job.prepare(size);
  let outcome: Outcome | undefined;
  const milliseconds = await time(async () => (outcome = (await work()) as Outcome | undefined));
  const kept = megabytesInUse() - before;
  return {
    milliseconds,
    memory: outcome?.processMegabytes
      ? `${Math.round(outcome.processMegabytes)} MB at its end`
      : `${Math.round(Math.max(0, kept))} MB kept`,
  };
}

/** `ONLY` in the environment picks the jobs whose names hold it. */
export async function reportScaling(jobs: readonly Job[]): Promise<void> {
  for (const job of jobs.filter(({ name }) => name.includes(process.env.ONLY ?? ''))) {
    const sizes = [job.usual / 10, job.usual, 10 * job.usual].map(Math.ceil);
    await timeRuns(job, sizes[1]);
    const times = [await timeRuns(job, sizes[0]), await timeRuns(job, sizes[1])];
    const { milliseconds: once, memory } = await runLargest(job, sizes[2]);
    const milliseconds = once < MILLISECONDS ? await timeRuns(job, sizes[2]) : once;
    const detail = `${sizes.join(', ')} ${job.unit}: ${[...times, milliseconds].map(rounded).join(', ')} ms; ${memory}`;
    report({ name: job.name, value: milliseconds / times[1] / 10, unit: 'x a unit', atMost: MOST_GROWTH, detail });
  }
}
