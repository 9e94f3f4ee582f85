import { SingleBar } from 'cli-progress';

/** Work that is over sooner than this shows no bar. */
const QUIET_MILLISECONDS = 300;

/** Runs `work` under a bar on stderr, if that is a terminal. Calling `report` draws it, so the work need not yield. */
export async function withProgress<Result>(
  unit: string,
  work: (report: (done: number, total?: number) => void) => Result | Promise<Result>,
): Promise<Result> {
  // The cursor and line wrapping are left alone: an interrupt gives no chance to restore them.
  const bar = new SingleBar({
    format: `{bar} {percentage}%  {value}/{total} ${unit}, {eta_formatted} left`,
    barsize: 24,
    linewrap: true,
    clearOnComplete: true,
  });
  const showAt = performance.now() + QUIET_MILLISECONDS;
  let isShown = false;
  try {
    return await work((done, total = 100) => {
      if (isShown) return bar.update(done);
      isShown = process.stderr.isTTY && performance.now() >= showAt;
      if (isShown) bar.start(total, done);
    });
  } finally {
    bar.stop();
  }
}
