import { TICK_SECONDS } from '../../../src/ecs/index.js';

/** Ticks that are run and sent together. */
export const TICKS_A_BEAT = 2;
const BEAT_MILLISECONDS = 1000 * TICK_SECONDS * TICKS_A_BEAT;
/** After a longer stall the world goes on from where it is, since guests would see catching up as a lurch. */
const MAX_DEBT_MILLISECONDS = 250;

/** Calls `beat` 32 times a second on average, and lets messages be read between calls. It gives what stops it. */
export function startClock(beat: () => void): () => void {
  let dueAt = performance.now();
  let timer: NodeJS.Timeout | undefined = setTimeout(run);
  function run(): void {
    beat();
    const now = performance.now();
    dueAt = Math.max(dueAt + BEAT_MILLISECONDS, now - MAX_DEBT_MILLISECONDS);
    timer &&= setTimeout(run, Math.max(1, dueAt - now));
  }
  return () => (timer = void clearTimeout(timer));
}
