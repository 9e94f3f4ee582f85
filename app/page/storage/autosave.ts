import { clamp } from '../../../src/math/vector.js';
import type { Saver } from './saver.js';

const PERIOD_MILLISECONDS = 3000;
/** Quick strokes share a save, so that a large world does not keep a worker from meshing. */
const REST_MILLISECONDS = 500;
/** A world of megabytes, as a heightmap makes, rests longer, which spares the disk. Its journal is kept meanwhile. */
const BYTES_PER_MILLISECOND = 500;
const LONGEST_REST_MILLISECONDS = 20_000;

/**
 * Saves a world as each stroke ends, every few seconds, and when the tab is hidden or closes.
 * `node` holds the game. Returns what stops it.
 */
export function startAutosave(saver: Saver, node: EventTarget): () => void {
  const listeners = new AbortController();
  const { signal } = listeners;
  let isBusy = false;
  let isDue = false;

  async function saveSoon(): Promise<void> {
    isDue = true;
    if (isBusy) return;
    isBusy = true;
    while (isDue && !signal.aborted) {
      isDue = false;
      await saver.save();
      const rest = clamp(saver.size / BYTES_PER_MILLISECOND, REST_MILLISECONDS, LONGEST_REST_MILLISECONDS);
      await new Promise((resolve) => setTimeout(resolve, rest));
    }
    isBusy = false;
  }

  saver.activity.onStrokeEnd = () => {
    saver.keepJournal();
    void saveSoon();
  };
  const timer = setInterval(() => (isBusy ? saver.keepJournal() : void saveSoon()), PERIOD_MILLISECONDS);
  for (const type of ['keydown', 'pointerdown']) {
    node.addEventListener(type, () => saver.activity.noteInput(), { signal, capture: true });
  }
  document.addEventListener('visibilitychange', () => document.hidden && void saver.saveNow(), { signal });
  addEventListener('pagehide', () => void saver.saveNow(), { signal });
  return () => {
    clearInterval(timer);
    listeners.abort();
  };
}
