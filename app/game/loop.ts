/** After a stall, such as a hidden tab, the world moves on by no more than this many seconds. */
const LONGEST_FRAME = 0.25;

/** Calls `frame` with the seconds since the last call, once for each of the browser's frames. It starts stopped. */
export function createLoop(frame: (seconds: number) => void) {
  let request: number | undefined;
  let previous: number | undefined;

  function run(now: number): void {
    const seconds = Math.min((now - (previous ?? now)) / 1000, LONGEST_FRAME);
    previous = now;
    request = requestAnimationFrame(run);
    frame(seconds);
  }

  return {
    get isRunning(): boolean {
      return request !== undefined;
    },
    start(): void {
      request ??= requestAnimationFrame(run);
    },
    stop(): void {
      if (request !== undefined) cancelAnimationFrame(request);
      request = previous = undefined;
    },
  };
}
